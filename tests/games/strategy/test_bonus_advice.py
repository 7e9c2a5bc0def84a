"""Objectives `turn` and `game` on sheets with bonuses, and the tables that they ship."""

from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from pydantic import ValidationError

from dicehall.games.base import Action
from dicehall.games.poker_dice_bonus import POKER_DICE_BONUS as AMERICAN
from dicehall.games.sheet import Bonuses, BonusSheetGame, Box, Joker, RepeatBonus, UpperBonus
from dicehall.games.sheet.boxes import face_boxes
from dicehall.games.sheet.strategy.prospects import prospects_of, spreads
from dicehall.games.sheet.strategy.sheets import sheets_of
from dicehall.games.strategy import LEVELS
from dicehall.games.yatzy import YATZY
from tests.support.strategy import analysed, play_log
from tests.support.strategy_page import GENERATED, PAGE, regenerated, run

both = pytest.mark.parametrize("game", [AMERICAN, YATZY], ids=lambda game: game.id)

BOXES = [
    *face_boxes(2)[4:],
    Box("double", "Double", "Both alike", (2, 2), lambda dice: 9 * (dice[0] == dice[1])),
    Box("step", "Step", "One apart", (2, 3), lambda dice: 7 * (dice[1] - dice[0] == 1)),
]
BONUSES = Bonuses(
    UpperBonus(8, 11), RepeatBonus("Again", "double", 13), Joker("double", {"step": 7})
)


def small(bonuses=BONUSES, boxes=BOXES, **more):
    about = {"summary": "", "how_to_play": [], "sample": (1, 2), "rolls": 2, **more}
    return BonusSheetGame("small", "Small", boxes=boxes, bonuses=bonuses, **about)


def ask(game, objective="game", dice="", rolls_left=2, **more):
    position = {"dice": list(map(int, dice)), "rolls_left": rolls_left} if dice else {}
    return game.strategy().advise(game.strategy().question(objective=objective, **position, **more))


@pytest.mark.parametrize(
    ("dice", "american", "yatzy"),
    [
        ("", 254.587729, 248.439989),
        ("12466", 253.935278, 249.278640),
        ("22333", 259.646037, 251.653504),
        ("12344", 252.243925, 246.531389),
    ],
)
def test_an_empty_sheet_is_worth_the_known_points(dice, american, yatzy):
    values = [round(ask(game, dice=dice).value, 6) for game in (AMERICAN, YATZY)]
    assert values == [american, yatzy]


@pytest.mark.parametrize(
    "bonuses", [BONUSES, *(BONUSES._replace(**{name: None}) for name in Bonuses._fields)]
)
def test_the_solver_agrees_with_a_plain_search_through_the_rules(bonuses):
    game = small(bonuses)
    sheets, rolls = sheets_of(game), list(product(range(1, 7), repeat=2))

    def fills(sheet, dice):
        for box, points in game.offers(dict(sheet), dice).items():
            yield points + game.bonus(dict(sheet), dice, box, points), sheet | {(box, points)}

    @cache
    def search(sheet):
        """The mean, the least and the most."""
        if len(sheet) == len(BOXES):
            return np.zeros(3)
        ends = {d: np.max([gain + search(s) for gain, s in fills(sheet, d)], 0) for d in rolls}
        means = {dice: figures[0] for dice, figures in ends.items()}
        kept = {(face,): np.mean([means[face, x] for x in range(1, 7)]) for face in range(1, 7)}
        kept[()] = np.mean(list(means.values()))
        holds = {d: [kept[k] for size in (0, 1) for k in combinations(d, size)] for d in rolls}
        _, least, most = np.transpose(list(ends.values()))
        found = [np.mean([max(means[d], *holds[d]) for d in rolls]), least.min(), most.max()]
        solved, position = prospects_of(sheets), sheets.positions.of(dict(sheet))
        figures = [each[position] for each in (solved.mean, solved.least, solved.most)]
        assert figures == pytest.approx(found, abs=1e-8), sheet
        return np.array(found)

    assert ask(game).value == pytest.approx(search(frozenset())[0], abs=1e-8)


@both
@pytest.mark.parametrize("boxes_open", [1, 2, 3, 9])
def test_the_chances_of_each_total_have_the_tables_mean_and_deviation(game, boxes_open):
    sheets = sheets_of(game)
    sheet = {box.id: game.scores(box.example)[box.id] for box in game.boxes[::-1][:-boxes_open]}
    position, solved = sheets.positions.of(sheet), prospects_of(sheets)
    first, [chances] = spreads(sheets, np.array([position]))
    luck = first + np.arange(len(chances)) - solved.mean[position]
    assert chances @ luck == pytest.approx(0, abs=1e-6 if boxes_open <= 2 else 0.1)
    assert (chances @ luck**2) ** 0.5 == pytest.approx(solved.deviation[position], rel=0.06)


def test_advice_offers_a_joker_only_its_boxes_and_counts_its_bonuses():
    sheet = {"five_kind": 50, "fours": 16, "fives": 20, "sixes": 24}
    [choice] = ask(AMERICAN, "turn", "22222", 0, sheet=sheet).choices
    assert choice == (Action("score", category="twos"), 10 + 35 + 100)


@both
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_and_luck_and_error_add_up(game, level):
    events, end = play_log(game.id, [level, "random"], 4, time_outs=0.05)
    average = game.strategy().odds()["game_value"]
    totals = [average + seat["luck"] - seat["error"] for seat in analysed(events)["seats"]]
    assert totals == pytest.approx(end.totals, abs=1e-5)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"sheet": {"twos": 3}}, "No dice score 3 in `twos`."),
        ({"sheet": {"one_pair": 2}}, "Input should be 'ones'"),
        ({"sheet": dict.fromkeys(AMERICAN.box_ids, 0)}, "No box is open"),
        ({"sheet": {"five_kind": 50, "ones": 5}, "total": 60}, "totals 55 or 155, not 60."),
        ({"sheet": {"five_kind": 0, "ones": 5}, "total": 105}, "totals 5, not 105."),
        ({"opponent": {"sheet": {"chance": 31}}}, "No dice score 31 in `chance`."),
        ({"objective": "win"}, "needs an `opponent`, with their sheet."),
        ({"open": ["ones"]}, "Extra inputs"),
    ],
)
def test_an_impossible_sheet_says_why(fields, reason):
    with pytest.raises(ValidationError) as refusal:
        ask(AMERICAN, **fields)
    assert reason in refusal.value.errors()[0]["msg"]


def test_the_command_takes_both_sheets():
    mine = ",".join(f"{box}=0" for box in YATZY.box_ids if box != "chance")
    command = f"advise yatzy 66644 --rolls-left 1 --objective win --sheet {mine}"
    assert "worth a 5.5556% chance" in run(f"{command} --opponent-sheet {mine},chance=29")


def test_the_sheets_page_shows_what_the_commands_print():
    page = PAGE.with_name("sheets.md").read_text("utf-8")
    assert len(GENERATED.findall(page)) == 4
    assert regenerated(page) == page


def test_the_key_changes_with_every_rule(tmp_path):
    games = [
        small(bonuses, tables=tmp_path)
        for bonuses in (
            BONUSES,
            BONUSES._replace(upper=UpperBonus(9, 11)),
            BONUSES._replace(upper=UpperBonus(8, 12)),
            BONUSES._replace(repeat=RepeatBonus("Again", "double", 14)),
            BONUSES._replace(joker=Joker("double", {})),
            BONUSES._replace(joker=None),
        )
    ]
    games += [small(rolls=3, tables=tmp_path), small(boxes=BOXES[::-1], tables=tmp_path)]
    assert len({game.strategy().recipe(game.options()).key for game in games}) == len(games)


def test_a_table_that_is_cut_short_or_of_another_game_is_refused(tmp_path):
    game = small(tables=tmp_path)
    recipe = game.strategy().recipe(game.options())
    solved = recipe.solve()
    assert recipe.load(solved).mean == pytest.approx(prospects_of(sheets_of(game)).mean, abs=1e-7)
    with pytest.raises(ValueError, match="no table of Small"):
        recipe.load(solved[:-40])
    with pytest.raises(ValueError, match="Yatzy"):
        YATZY.strategy().recipe(YATZY.options()).load(solved)


def test_a_large_sheet_with_bonuses_needs_a_table_in_the_package():
    assert small(YATZY.bonuses, YATZY.boxes, sample=YATZY.sample).strategy() is None


@both
def test_the_shipped_file_is_that_of_todays_rules(game):
    recipe = game.strategy().recipe(game.options())
    assert [file.name for file in game.tables.iterdir()] == [recipe.key], "run `make tables`"


@both
@pytest.mark.soak
def test_solving_again_gives_the_shipped_table(game):
    recipe = game.strategy().recipe(game.options())
    again, shipped = recipe.load(recipe.solve()), recipe.shipped
    assert np.abs(again.mean - shipped.mean).max() < 2e-7
    assert np.array_equal([again.least, again.most], [shipped.least, shipped.most])
    # Where two plays are worth the same, another processor's rounding may take the other.
    assert np.abs(again.deviation - shipped.deviation).mean() < 0.01
    assert np.abs(again.skew - shipped.skew).mean() < 0.01
