"""Answer a question about a position."""

from dicehall.games.poker_dice import BOXES
from dicehall.strategy.choices import Advice
from dicehall.strategy.farkle import chances as farkle_chances
from dicehall.strategy.farkle import turn as farkle
from dicehall.strategy.poker_dice import turn as poker
from dicehall.strategy.poker_dice.sheets import sheet_of
from dicehall.strategy.questions import FarkleQuestion, PokerQuestion, Question


def advise(question: Question, table: farkle_chances.WinTable | None = None) -> Advice:
    """Every choice, ranked. Farkle's objective `win` needs the table for its options."""
    dice = tuple(question.dice or ())
    if isinstance(question, PokerQuestion):
        return _poker_turn(question).advise(dice, question.rolls_left or 0)
    return _farkle_turn(question, table).advise(dice, question.turn_points)


def _poker_turn(question: PokerQuestion) -> poker.PokerTurn:
    sheet = sheet_of(question.open or BOXES)
    if question.objective == "turn":
        return poker.for_turn(sheet)
    if question.objective == "game":
        return poker.for_game(sheet)
    opponent = question.opponent
    assert opponent is not None
    rival = poker.Rival(sheet_of(opponent.open), question.total - opponent.total)
    return poker.for_win(sheet, rival)


def _farkle_turn(
    question: FarkleQuestion, table: farkle_chances.WinTable | None
) -> farkle.FarkleTurn:
    if question.objective == "turn":
        return farkle.for_turn(question.rules, not question.totals or question.totals[0] > 0)
    assert table is not None
    return farkle_chances.for_win(table, *(question.totals or (0, 0)))
