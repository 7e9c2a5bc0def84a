"""A sheet game at the table: the sheet, with a preview in each open box."""

from rich.cells import cell_len
from rich.text import Text

from dicehall_client import words
from dicehall_client.models.actions import Action
from dicehall_client.models.games import BonusInfo, BoxInfo, Game
from dicehall_client.models.matches import State
from dicehall_client.terminal.page import GOLD, GREEN, GREY, cell
from dicehall_client.terminal.table.board import Board, Keys

_WIDTH = 33
_NARROWEST_COLUMN = 4
_TOTAL = "  Total"
_NUMERALS = {"One": 1, "Two": 2, "Three": 3, "Four": 4, "Five": 5, "Six": 6}


class SheetBoard(Board):
    side_width = _WIDTH + 1
    held_dice_stay = True

    def __init__(self, game: Game, state: State, account_id: str) -> None:
        super().__init__(game, state, account_id)
        self._picked: tuple[int, str | None] = (0, None)
        self._first_shown = 0

    def help(self) -> str:
        rolls = self.game.rolls
        turn = "once" if rolls == 1 else f"up to {rolls} times, holding any dice between rolls"
        return (
            f"Roll {turn}, then fill one open box. "
            f"After {len(self.game.boxes)} rounds the highest total wins.\n\n"
            f"{self.die_keys}    hold or release a die\n"
            "space  roll the dice that are not held\n"
            "↑ ↓    choose a box; each shows what it would score\n"
            "enter  fill that box"
        )

    def _previews(self) -> dict[str, int]:
        entries = self.scene.state.choices("score") if self.scene.my_move else []
        return {entry.action.category or "": entry.points + entry.bonus for entry in entries}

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
        return f"round {self.scene.state.table.round} of {len(self.game.boxes)}"

    def prompt(self) -> Text:
        if not self.scene.my_move:
            return Text()
        if self._box is None:
            return Text("Press space to roll.")
        left = self.scene.state.table.rolls_left
        rolls = f"{left} roll{'s' * (left != 1)} left: hold dice and roll, or"
        box = words.box_name(self.game, self._box)
        entry = next(it for it in self.scene.state.legal if it.action.category == self._box)
        bonus = f", and {entry.bonus} bonus" if entry.bonus else ""
        return Text.assemble(
            ("Joker! " * self.scene.state.table.joker, f"bold {GOLD}"),
            rolls if self.can_hold() else "No rolls left: choose a box, and",
            f"\npress enter for {entry.points} in {box}{bonus}.",
        )

    def _shown(self) -> list[BoxInfo]:
        """As many boxes as there is room for, the one under the cursor among them."""
        boxes, scene = self.game.boxes, self.scene
        away = sum(map(scene.away, range(len(scene.totals))))
        fixed = 3 + len(self.game.bonuses)  # The names, the bonuses, the rule and the totals.
        room = max(1, self.side_height - fixed - away)
        first, chosen = self._first_shown, self._box
        if cursor := [at for at, box in enumerate(boxes) if box.id == chosen]:
            first = min(max(first, cursor[0] + 1 - room), cursor[0])
        self._first_shown = max(0, min(first, len(boxes) - room))
        return boxes[self._first_shown :][:room]

    def _widths(self) -> tuple[int, int]:
        """Of the labels, and of each seat's column."""
        seats = len(self.scene.totals)
        wanted = 2 + max(cell_len(box.label) for box in self.game.boxes)
        labels = max(len(_TOTAL), min(wanted, _WIDTH - _NARROWEST_COLUMN * seats))
        return labels, min(12, (_WIDTH - labels) // seats)

    def side(self) -> Text:
        scene, shown = self.scene, self._shown()
        seats = range(len(scene.totals))
        label_width, width = self._widths()
        header = cell("  ↑" if shown[0] != self.game.boxes[0] else "", label_width, GREY)
        for seat in seats:
            style = f"bold {GOLD}" if seat == scene.actor else "bold"
            style += " strike" * scene.state.seats[seat].left
            name = cell(scene.short_name(seat), width - 1, style, right=True)
            header = Text.assemble(header, " ", name)
        rule = "↓ " if shown[-1] != self.game.boxes[-1] else ""
        totals = (cell(str(total), width, "bold", right=True) for total in scene.totals)
        lines = [
            header,
            *(self._line(box, label_width, width) for box in shown),
            *(self._bonus_line(bonus, label_width, width) for bonus in self.game.bonuses),
            Text("  " + rule.ljust(label_width + width * len(seats) - 2, "─"), GREY),
            Text.assemble(cell(_TOTAL, label_width, "bold"), *totals),
        ]
        away = [cell(f"  away: {scene.name(at)}", _WIDTH, GREY) for at in seats if scene.away(at)]
        gap = [Text()] if len(lines) + len(away) < self.side_height else []
        return Text("\n").join([*lines, *gap, *away])

    def _line(self, box: BoxInfo, label_width: int, width: int) -> Text:
        scene, points, chosen = self.scene, self._previews().get(box.id), box.id == self._box
        label = box.label if cell_len(box.label) <= label_width - 2 else _shortened(box.label)
        line = cell(f"{'▸' if chosen else ' '} {label}", label_width)
        for seat in range(len(scene.totals)):
            if scene.sheets and box.id in scene.sheets[seat]:
                line += cell(str(scene.sheets[seat][box.id]), width, right=True)
            elif seat == scene.seat and points is not None:
                line += cell(f"{points:+}", width, GREEN if points > 0 else GREY, right=True)
            else:
                line += cell("·", width, GREY, right=True)
        if chosen:
            line.stylize("bold on #1f4f3d")
        return line

    def _bonus_line(self, bonus: BonusInfo, label_width: int, width: int) -> Text:
        """What each seat has earned or, until then, its progress towards a threshold."""
        line = cell(f"  {bonus.label}", label_width, GREY)
        boxes = [box.id for box in self.game.boxes if box.section == bonus.section]
        for sheet, earned in zip(self.scene.sheets, self.scene.state.table.bonuses, strict=True):
            points, so_far = earned.get(bonus.id, 0), sum(sheet.get(box, 0) for box in boxes)
            if points or bonus.threshold is None:
                line += cell(str(points or "·"), width, GOLD if points else GREY, right=True)
            else:
                progress = f"{so_far}/{bonus.threshold}"
                line += cell(
                    progress if len(progress) < width else f"{so_far}/", width, GREY, right=True
                )
        return line

    def keys(self) -> Keys:
        keys = [(self.die_keys, "Hold")] if self.can_hold() else []
        keys += [("space", "Roll")] if self.scene.state.choices("roll") else []
        return keys + ([("↑↓", "Box"), ("enter", "Fill")] if self._box else [])

    def step(self, by: int) -> None:
        boxes = [box.id for box in self.game.boxes if box.id in self._previews()]
        if self._box in boxes:
            self._pick(boxes[(boxes.index(self._box) + by) % len(boxes)])

    def click(self, line: int) -> Action | None:
        box = {at: box.id for at, box in enumerate(self._shown(), start=1)}.get(line)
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


def _shortened(label: str) -> str:
    """A label with its first word as a numeral, if that is a number."""
    first, space, rest = label.partition(" ")
    return f"{_NUMERALS.get(first, first)}{space}{rest}"
