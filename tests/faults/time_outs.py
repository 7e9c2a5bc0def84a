"""No turn times out early, by the test's own clock, beyond what wrong clocks may cost."""

from collections import defaultdict

from dicehall.matches.clocks import AFTER_A_ROLL

_ROUNDING = 0.01


def no_turn_was_cut_short(history, outcome):
    """A turn cannot begin before the move that began it is sent, nor end after that is seen."""
    moves = defaultdict(list)
    for move in history.moves:
        if move.action["type"] != "resign":
            moves[move.match].append(move)
    for (match, seq, seat), seen_at in history.time_outs.items():
        turn = outcome.states[match]["clock"]["turn_seconds"] if match in outcome.states else 0
        for move in (move for move in moves[match] if move.seq < seq):
            owed = min(turn, AFTER_A_ROLL / 1000) if move.seat == seat else turn
            owed -= sum(
                wrong.cost
                for wrong in history.wrong_clocks
                if wrong.began < seen_at and move.sent_at < wrong.ended
            )
            if (had := seen_at - move.sent_at) < owed - _ROUNDING:
                yield f"{match}: at {seq}, seat {seat} had {had:.2f} of {owed:.2f} seconds at most"
