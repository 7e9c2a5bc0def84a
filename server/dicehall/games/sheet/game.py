"""The turns of a sheet game."""

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, NamedTuple

from pydantic.alias_generators import to_pascal

from dicehall.games.base import (
    Action,
    Dice,
    Game,
    IllegalAction,
    Json,
    Options,
    check_positions,
    too_few_remain,
)
from dicehall.games.description import BoxInfo, Scorer, ScoringRow, Statistic
from dicehall.games.events import Logged, Rolled
from dicehall.games.sheet.bonuses import Bonuses
from dicehall.games.sheet.boxes import Box, Sheet
from dicehall.games.sheet.events import Scored
from dicehall.games.sheet.models import BoxScores, roll_model, stats_model, table_model

if TYPE_CHECKING:
    from dicehall.games.sheet.strategy.strategy import SheetStrategy

_FIRST_ROLL: Json = {"action": {"type": "roll", "hold": []}}
_REROLL: Json = {**_FIRST_ROLL, "any_hold": True}


class SheetOptions(Options):
    """This game has no options."""


class SheetState(NamedTuple):
    turn: int | None
    totals: tuple[int, ...]
    left: frozenset[int]
    sheets: tuple[dict[str, int], ...]
    dice: Dice = ()
    rolls_left: int = 3
    all_alike: tuple[int, ...] = ()
    """The seat of each turn that ended with all the dice alike."""


class SheetGame(Game[SheetState, SheetOptions]):
    """It is played with as many dice as its `sample` has."""

    kind = "sheet"
    options = SheetOptions
    events = (Scored,)
    rolls: int
    bonuses = Bonuses()
    tables: Traversable | None = None
    """The folder of its solved table, if one comes with the package."""

    def __init__(
        self,
        id: str,
        name: str,
        *,
        summary: str,
        sample: Dice,
        how_to_play: Sequence[str],
        boxes: Sequence[Box],
        rolls: int = 3,
        max_seats: int = 6,
        has_roster: bool = False,
        schema_names: Mapping[str, str] | None = None,
    ) -> None:
        self.id, self.name, self.summary, self.sample = id, name, summary, sample
        self.how_to_play, self.max_seats, self.has_roster = how_to_play, max_seats, has_roster
        self.dice, self.rolls = len(sample), rolls
        self.boxes = tuple(boxes)
        self.box_ids = tuple(box.id for box in boxes)
        self.feat = (
            Statistic(id="five_of_a_kinds", label="Five alike")
            if self.dice == 5
            else Statistic(id="all_alike", label="All alike")
        )
        self._schema_names = schema_names or {}
        self.table_model = table_model(self.schema_name("Table"), name)
        self.stats_model = stats_model(self.schema_name("Stats"), name, self.feat)
        self.scorer = Scorer(
            f"Score a roll of {name} in every box.",
            roll_model(self.schema_name("Roll"), sample),
            BoxScores,
            lambda roll: {"scores": self.scores(roll.dice)},
        )
        # Each is asked only about sorted dice, of which five have 252 kinds.
        self._scores = cache(self._score_every_box)
        self._entries = cache(self._offer_every_box)

    def schema_name(self, role: str) -> str:
        """What the specifications call this game's model for a role, such as `Table`."""
        return self._schema_names.get(role, to_pascal(self.id) + role)

    def scores(self, dice: Sequence[int]) -> dict[str, int]:
        """The points for each box, in sheet order. The result is shared: do not change it."""
        return self._scores(tuple(sorted(dice)))

    def offers(self, sheet: Sheet, dice: Dice) -> dict[str, int]:
        """The boxes that the dice may go in, in sheet order, and their points."""
        return {box: points for box, points in self.scores(dice).items() if box not in sheet}

    def start(self, options: SheetOptions, seats: int, first_seat: int) -> SheetState:
        sheets: tuple[dict[str, int], ...] = tuple({} for _ in range(seats))
        return SheetState(first_seat, (0,) * seats, frozenset(), sheets, (), self.rolls)

    def legal(self, state: SheetState) -> list[Json]:
        if state.turn is None:
            return []
        if not state.dice:
            return [_FIRST_ROLL]
        sheet = state.sheets[state.turn]
        entries = self._entries(tuple(sorted(state.dice)))
        boxes = [entry for box, entry in entries if box not in sheet]
        return [_REROLL, *boxes] if state.rolls_left else boxes

    def check(self, state: SheetState, action: Action) -> int:
        assert state.turn is not None
        if action.type == "roll":
            if not state.rolls_left:
                raise IllegalAction(f"You have rolled {_times(self.rolls)}: fill a box.")
            check_positions(action.hold, state.dice)
            if len(action.hold) == self.dice:
                raise IllegalAction(
                    f"All {_in_words(self.dice)} dice are held: release one, or fill a box."
                )
            return self.dice - len(action.hold)
        if action.type != "score":
            raise IllegalAction(f"{self.name} has no `{action.type}` action: roll, or fill a box.")
        if not state.dice:
            raise IllegalAction("Roll before you fill a box.")
        if action.category not in self.box_ids:
            raise IllegalAction("The sheet has no such box.")
        if action.category in state.sheets[state.turn]:
            raise IllegalAction(f"The box `{action.category}` is already filled.")
        return 0

    def apply(
        self, state: SheetState, action: Action, thrown: Dice
    ) -> tuple[SheetState, Rolled | Scored]:
        if action.category is not None:
            return self._fill(state, action.category, self.scores(state.dice)[action.category])
        turn, totals, left, sheets, before, rolls_left, all_alike = state
        assert turn is not None
        faces = list(thrown)
        for position in action.hold:
            faces.insert(position, before[position])
        event: Rolled = {"type": "rolled", "seat": turn, "hold": list(action.hold), "dice": faces}
        after = SheetState(turn, totals, left, sheets, tuple(faces), rolls_left - 1, all_alike)
        return after, event

    def thrown(self, rolled: Logged) -> Dice:
        hold = rolled["hold"]
        return tuple(face for position, face in enumerate(rolled["dice"]) if position not in hold)

    def time_out(self, state: SheetState) -> tuple[SheetState, Scored]:
        assert state.turn is not None
        sheet = state.sheets[state.turn]
        if state.dice:
            points = self.offers(sheet, state.dice)
        else:
            points = {box: 0 for box in self.box_ids if box not in sheet}
        box = max(points, key=points.__getitem__)
        after, event = self._fill(state, box, points[box])
        return after, {**event, "auto": True}

    def leave(self, state: SheetState, seat: int) -> SheetState:
        turn, totals, left, sheets, _, _, all_alike = state
        left |= {seat}
        if too_few_remain(len(totals), left):
            return SheetState(None, totals, left, sheets, (), 0, all_alike)
        if seat == turn:
            return self._pass_dice(seat, totals, left, sheets, all_alike)
        return state._replace(left=left)

    def table(self, state: SheetState) -> Json:
        turn, _, _, sheets, dice, rolls_left, _ = state
        current = max(1, *map(len, sheets)) if turn is None else len(sheets[turn]) + 1
        return {"dice": dice, "rolls_left": rolls_left, "round": current, "sheets": sheets}

    def scoring(self, options: SheetOptions) -> list[ScoringRow]:
        return [
            ScoringRow(
                label=box.label,
                description=box.description,
                dice=list(box.example),
                points=self.scores(box.example)[box.id],
                box=box.id,
            )
            for box in self.boxes
        ]

    def sheet_layout(self) -> list[BoxInfo]:
        return [
            BoxInfo(id=box.id, label=box.label, section=box.section, face=box.face)
            for box in self.boxes
        ]

    def strategy(self) -> "SheetStrategy | None":
        from dicehall.games.sheet.strategy import strategy_for

        return strategy_for(self)

    def feats(self, state: SheetState) -> tuple[int, ...]:
        return tuple(map(state.all_alike.count, range(len(state.totals))))

    def _fill(self, state: SheetState, box: str, points: int) -> tuple[SheetState, Scored]:
        seat, all_alike = state.turn, state.all_alike
        assert seat is not None
        totals, sheets = list(state.totals), list(state.sheets)
        totals[seat] += points
        # Interned, or every sheet would keep the copy of the name that came with its move.
        sheets[seat] = {**sheets[seat], sys.intern(box): points}
        if len(set(state.dice)) == 1:
            all_alike += (seat,)
        event: Scored = {"type": "scored", "seat": seat, "category": box, "points": points}
        return self._pass_dice(seat, tuple(totals), state.left, tuple(sheets), all_alike), event

    def _pass_dice(
        self,
        seat: int,
        totals: tuple[int, ...],
        left: frozenset[int],
        sheets: tuple[dict[str, int], ...],
        all_alike: tuple[int, ...],
    ) -> SheetState:
        for step in range(1, len(sheets) + 1):
            following = (seat + step) % len(sheets)
            if following not in left and len(sheets[following]) < len(self.boxes):
                return SheetState(following, totals, left, sheets, (), self.rolls, all_alike)
        return SheetState(None, totals, left, sheets, (), 0, all_alike)

    def _score_every_box(self, dice: Dice) -> dict[str, int]:
        return {box.id: box.points(dice) for box in self.boxes}

    def _offer_every_box(self, dice: Dice) -> tuple[tuple[str, Json], ...]:
        return tuple(_entry(box, points) for box, points in self._scores(dice).items())


def _in_words(number: int) -> str:
    return {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}.get(number, str(number))


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number) or f"{_in_words(number)} times"


@cache
def _entry(box: str, points: int) -> tuple[str, Json]:
    return box, {"action": {"type": "score", "category": box}, "points": points}
