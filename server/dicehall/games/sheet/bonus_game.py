"""The turns of a sheet game that has bonuses or a joker."""

from importlib.resources.abc import Traversable
from typing import Any

from dicehall.games.base import Action, Dice, IllegalAction, Json
from dicehall.games.description import BonusInfo
from dicehall.games.events import Rolled
from dicehall.games.sheet.bonuses import Bonuses
from dicehall.games.sheet.boxes import FACES, HANDS, Sheet
from dicehall.games.sheet.events import Scored
from dicehall.games.sheet.game import SheetGame, SheetState
from dicehall.games.sheet.models import BonusSheetTable, table_model


class BonusSheetGame(SheetGame):
    """Bonuses need no state of their own: they follow from a seat's sheet and its total."""

    def __init__(
        self,
        id: str,
        name: str,
        *,
        bonuses: Bonuses,
        tables: Traversable | None = None,
        **sheet: Any,
    ) -> None:
        """The other arguments are those of `SheetGame`."""
        super().__init__(id, name, **sheet)
        self.bonuses, self.tables = bonuses, tables
        self.table_model = table_model(self.schema_name("Table"), name, BonusSheetTable)
        self._faces = {box.id: box.face for box in self.boxes if box.face}

    def subtotal(self, sheet: Sheet) -> int:
        """The points in the boxes for the faces."""
        return sum(sheet.get(box, 0) for box in self._faces)

    def upper_bonus(self, sheet: Sheet) -> int:
        upper = self.bonuses.upper
        return upper.points if upper and self.subtotal(sheet) >= upper.threshold else 0

    def is_joker(self, sheet: Sheet, dice: Dice) -> bool:
        joker = self.bonuses.joker
        return joker is not None and joker.box in sheet and len(set(dice)) == 1

    def offers(self, sheet: Sheet, dice: Dice) -> dict[str, int]:
        offers, joker = super().offers(sheet, dice), self.bonuses.joker
        if not (joker and self.is_joker(sheet, dice)):
            return offers
        own = {box: offers[box] for box in offers if self._faces.get(box) == dice[0]}
        lower = {
            box: joker.points.get(box, points)
            for box, points in offers.items()
            if box not in self._faces
        }
        return own or lower or offers

    def bonus(self, sheet: Sheet, dice: Dice, box: str, points: int) -> int:
        """What filling a box earns besides its points."""
        repeat, earned = self.bonuses.repeat, 0
        if points and box in self._faces:
            earned = self.upper_bonus({**sheet, box: points}) - self.upper_bonus(sheet)
        if repeat and sheet.get(repeat.box) and len(set(dice)) == 1:
            earned += repeat.points
        return earned

    def legal(self, state: SheetState) -> list[Json]:
        entries = [entry for entry in super().legal(state) if "points" not in entry]
        if state.turn is not None and state.dice:
            sheet = state.sheets[state.turn]
            for box, points in self.offers(sheet, state.dice).items():
                entry = {"action": {"type": "score", "category": box}, "points": points}
                if bonus := self.bonus(sheet, state.dice, box, points):
                    entry["bonus"] = bonus
                entries.append(entry)
        return entries

    def check(self, state: SheetState, action: Action) -> int:
        thrown = super().check(state, action)
        if action.type == "score":
            assert state.turn is not None
            allowed = self.offers(state.sheets[state.turn], state.dice)
            if action.category not in allowed:
                boxes = " or ".join(f"`{box}`" for box in allowed)
                raise IllegalAction(f"These dice are a joker, and must go in {boxes}.")
        return thrown

    def apply(
        self, state: SheetState, action: Action, thrown: Dice
    ) -> tuple[SheetState, Rolled | Scored]:
        if action.category is None:
            return super().apply(state, action, thrown)
        assert state.turn is not None
        points = self.offers(state.sheets[state.turn], state.dice)[action.category]
        return self._fill(state, action.category, points)

    def table(self, state: SheetState) -> Json:
        joker = state.turn is not None and self.is_joker(state.sheets[state.turn], state.dice)
        earned = list(map(self._earned, state.sheets, state.totals))
        return {**super().table(state), "bonuses": earned, "joker": joker}

    def bonus_layout(self) -> list[BonusInfo]:
        upper, repeat, _ = self.bonuses
        layout = []
        if upper:
            layout.append(
                BonusInfo(
                    id="upper",
                    label="Upper bonus",
                    description=f"The boxes for the faces add up to {upper.threshold} or more",
                    points=upper.points,
                    section=FACES,
                    threshold=upper.threshold,
                )
            )
        if repeat:
            box = self.boxes[self.box_ids.index(repeat.box)]
            layout.append(
                BonusInfo(
                    id="repeat",
                    label=repeat.label,
                    description=f"A turn ends with all the dice alike after {box.label} has scored",
                    points=repeat.points,
                    section=HANDS,
                    threshold=None,
                )
            )
        return layout

    def _earned(self, sheet: Sheet, total: int) -> dict[str, int]:
        upper = self.upper_bonus(sheet)
        earned = {"upper": upper} if self.bonuses.upper else {}
        if self.bonuses.repeat:
            earned["repeat"] = total - sum(sheet.values()) - upper
        return earned

    def _fill(self, state: SheetState, box: str, points: int) -> tuple[SheetState, Scored]:
        after, event = super()._fill(state, box, points)
        seat = event["seat"]
        if bonus := self.bonus(state.sheets[seat], state.dice, box, points):
            totals = list(after.totals)
            totals[seat] += bonus
            after, event["bonus"] = after._replace(totals=tuple(totals)), bonus
        return after, event
