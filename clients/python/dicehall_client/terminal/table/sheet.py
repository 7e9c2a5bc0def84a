"""Poker Dice at the table: the sheet, with a preview in each open box."""

from rich.text import Text

from dicehall_client import words
from dicehall_client.models.actions import Action
from dicehall_client.terminal.page import GOLD, GREEN, GREY, cell
from dicehall_client.terminal.table.board import Board, Keys
from dicehall_client.terminal.table.scene import Scene

_WIDTH = 33
_SHORT_NAMES = {
    "three_kind": "3 alike",
    "four_kind": "4 alike",
    "five_kind": "5 alike",
    "full_house": "House",
    "small_straight": "Small",
    "large_straight": "Large",
}


class PokerDiceBoard(Board):
    dice_count = 5
    help = (
        "Roll up to three times, holding any dice between rolls, then fill one open box. "
        "After 13 rounds the highest total wins.\n\n"
        "1-5    hold or release a die\n"
        "space  roll the dice that are not held\n"
        "↑ ↓    choose a box; each shows what it would score\n"
        "enter  fill that box"
    )

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._picked: tuple[int, str | None] = (0, None)

    def _previews(self) -> dict[str, int]:
        entries = self.scene.state.choices("score") if self.scene.my_move else []
        return {entry.action.category or "": entry.points for entry in entries}

    @property
    def _box(self) -> str | None:
        """The box under the cursor: after each roll, the one that scores most."""
        seq, box = self._picked
        fresh = seq == self.scene.state.seq and box in self._previews()
        return box if fresh else next(iter(self._previews()), None)

    def _pick(self, box: str | None) -> None:
        self._picked = (self.scene.state.seq, box)

    def can_hold(self) -> bool:
        return any(entry.any_hold for entry in self.scene.state.legal)

    def progress(self) -> str:
        return f"round {self.scene.state.table.round} of {len(words.BOXES)}"

    def prompt(self) -> Text:
        if not self.scene.my_move:
            return Text()
        if self._box is None:
            return Text("Press space to roll.")
        left = self.scene.state.table.rolls_left
        rolls = f"{left} roll{'s' * (left != 1)} left: hold dice and roll, or"
        return Text.assemble(
            rolls if self.can_hold() else "No rolls left: choose a box, and",
            f"\npress enter for {self._previews()[self._box]} in {words.box_name(self._box)}.",
        )

    def side(self) -> Text:
        scene, previews = self.scene, self._previews()
        seats = range(len(scene.totals))
        label_width = 16 if len(seats) <= 4 else 9
        width = min(12, (_WIDTH - label_width) // len(seats))
        header = Text(" " * label_width)
        for seat in seats:
            style = f"bold {GOLD}" if seat == scene.actor else "bold"
            style += " strike" * scene.state.seats[seat].left
            header += Text(" ") + cell(scene.short_name(seat), width - 1, style, right=True)
        lines = [header]
        for box, name in words.BOXES.items():
            name = name if label_width == 16 else _SHORT_NAMES.get(box, name)
            line = cell(f"{'▸' if box == self._box else ' '} {name}", label_width)
            for seat in seats:
                if scene.sheets and box in scene.sheets[seat]:
                    line += cell(str(scene.sheets[seat][box]), width, right=True)
                elif seat == scene.seat and box in previews:
                    style = GREEN if previews[box] else GREY
                    line += cell(f"+{previews[box]}", width, style, right=True)
                else:
                    line += cell("·", width, GREY, right=True)
            if box == self._box:
                line.stylize("bold on #1f4f3d")
            lines.append(line)
        totals = (cell(str(total), width, "bold", right=True) for total in scene.totals)
        rule = Text("  " + "─" * (label_width + width * len(seats) - 2), GREY)
        lines += [rule, Text.assemble(cell("  Total", label_width, "bold"), *totals), Text()]
        lines += [cell(f"  away: {scene.name(at)}", _WIDTH, GREY) for at in seats if scene.away(at)]
        return Text("\n").join(lines)

    def keys(self) -> Keys:
        keys = [("1-5", "Hold")] if self.can_hold() else []
        keys += [("space", "Roll")] if self.scene.state.choices("roll") else []
        return keys + ([("↑↓", "Box"), ("enter", "Fill")] if self._box else [])

    def step(self, by: int) -> None:
        boxes = [box for box in words.BOXES if box in self._previews()]
        if self._box in boxes:
            self._pick(boxes[(boxes.index(self._box) + by) % len(boxes)])

    def click(self, line: int) -> Action | None:
        box = dict(enumerate(words.BOXES, start=1)).get(line)
        if box not in self._previews():
            return None
        if self._picked == (self.scene.state.seq, box):
            return Action.score(box)
        self._pick(box)
        return None

    def action(self, key: str) -> Action | str | None:
        if key == "enter":
            return Action.score(self._box) if self._box else "Roll first: press space."
        if key != "roll":
            return None
        if not self.scene.state.choices("roll"):
            return "No rolls left: press enter to fill a box."
        if self.scene.dice and len(self.scene.held) == len(self.scene.dice):
            return "Every die is held: release one, or press enter to fill a box."
        return Action.roll(self.scene.held)

    def suggest(self, action: Action) -> None:
        super().suggest(action)
        if action.category is not None:
            self._pick(action.category)
