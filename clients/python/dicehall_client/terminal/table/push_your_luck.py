"""A push-your-luck game at the table: the totals, and every hold that the throw allows."""

from rich.text import Text

from dicehall_client import words
from dicehall_client.models.actions import Action, Legal
from dicehall_client.terminal.page import GOLD, GREEN, GREY, RED, cell
from dicehall_client.terminal.table.board import Board, Keys

_WIDTH = 24


class PushYourLuckBoard(Board):
    side_width = _WIDTH + 1
    held_dice_stay = False

    def help(self) -> str:
        return (
            "Set aside at least one scoring die, then roll the rest or bank the turn. A throw "
            f"that scores nothing is a {self.scene.bust_name.lower()}, and loses the turn's points."
            " Under a penalty, each × by a name is one more in a row.\n\n"
            f"{self.die_keys}    set a die aside, or put it back\n"
            "↑ ↓    choose among the holds; each shows its points\n"
            "space  roll on\n"
            "b      bank"
        )

    def _entry(self, action_type: str) -> Legal | None:
        """The legal entry for the dice that are held."""
        entries = self.scene.state.choices(action_type)
        return next((it for it in entries if set(it.action.hold or ()) == self.scene.held), None)

    def _holds(self) -> dict[str, Legal]:
        """The holds by their faces, most points first."""
        holds: dict[str, Legal] = {}
        if self.scene.my_move and self.scene.dice:
            for entry in self.scene.state.choices("roll"):
                holds.setdefault(words.faces(self.scene.dice, entry.action.hold), entry)
        return holds

    def _held_faces(self) -> str:
        return words.faces(self.scene.dice, list(self.scene.held))

    def _listed(self) -> list[str]:
        """As many holds as there is room for, the chosen one among them."""
        holds, room = list(self._holds()), max(1, self.side_height - len(self.scene.totals) - 2)
        chosen = holds.index(self._held_faces()) if self._held_faces() in holds else 0
        return holds[max(0, chosen + 1 - room) :][:room]

    def progress(self) -> str:
        table = self.scene.state.table
        if table.last_round:
            return "LAST ROUND"
        return "" if table.turns_left is None else f"turn {table.round}"

    def _deficit(self, stake: int) -> int | None:
        """On a last turn, how far behind the leader a bank of `stake` would leave the player."""
        state, mine = self.scene.state, self.scene.seat or 0
        rivals = [it.total for seat, it in enumerate(state.seats) if seat != mine and not it.left]
        if not state.table.last_round or not rivals:
            return None
        behind = max(rivals) - state.seats[mine].total - stake
        return behind if behind >= 0 else None

    def _warning(self) -> str:
        """What the player stands to lose besides the turn's points."""
        scene = self.scene
        if behind := self._deficit(scene.turn_points):
            return f"You need more than {behind:,} to lead."
        penalty = scene.state.table.penalty_at_stake
        return f"One more {scene.bust_name} costs {penalty:,}." if penalty else ""

    def prompt(self) -> Text:
        scene = self.scene
        if scene.bust:
            lost = f" {scene.turn_points:,} points are lost." if scene.turn_points else ""
            return Text(f"{scene.bust_name.capitalize()}! Nothing scores.{lost}", f"bold {RED}")
        so_far = f"This turn: {scene.turn_points:,}"
        if not scene.my_move:
            return Text(so_far if scene.dice else "")
        if not scene.dice:
            last = " This is your last turn." if scene.state.table.last_round else ""
            return Text(f"Press space to roll.{last}\n{self._warning()}")
        entry = self._entry("roll")
        if entry is None:
            fault = ("Not all of those dice score.", RED)
            return Text.assemble(
                f"{so_far}  ",
                (self._warning(), GOLD),
                "\n",
                fault if scene.held else "Set aside dice that score.",
            )
        stake = scene.turn_points + entry.points
        left = len(scene.dice) - len(scene.held)
        roll = (
            f"Roll {left} {'die' if left == 1 else 'dice'}" if left else "Hot dice! Roll them all"
        )
        bank = f", or bank {stake:,}." if self._entry("bank") else f". {self._entry_rule()}"
        if self._entry("bank") and (behind := self._deficit(stake)) is not None:
            bank = f": a bank is {behind:,} short." if behind else ": a bank only draws level."
        sums = (f" + {entry.points:,} = {stake:,}", f"bold {GREEN}")
        return Text.assemble(so_far, sums, f"\n{roll}{bank}")

    def _entry_rule(self) -> str:
        scene, table = self.scene, self.scene.state.table
        if table.must_roll_hot_dice and len(scene.held) == len(scene.dice):
            return "They cannot be banked."
        first = "" if table.on_board[scene.seat or 0] else "first "
        return f"A {first}bank needs {table.least_bank:,}."

    def side(self) -> Text:
        scene, lines = self.scene, []
        for seat, total in enumerate(scene.totals):
            style = f"bold {GOLD}" if seat == scene.actor else ""
            note = " left" if scene.state.seats[seat].left else " away" * scene.away(seat)
            if scene.state.options.get("penalty") and not note:
                note = " " + "×" * sum(scene.state.table.busts[seat : seat + 1])
            name = cell(f"{'▸' if seat == scene.actor else ' '} {scene.name(seat)}", 17 - len(note))
            lines.append(Text.assemble(name, (note, GREY), f"{total:>7,}", style=style))
        if holds := self._holds():
            lines += [Text(), Text(f"  Set aside{'Points':>13}", GREY)]
        for faces in self._listed():
            chosen = faces == self._held_faces()
            line = cell(f"{'▸' if chosen else ' '} {faces}", _WIDTH - 7)
            line.append(f"{f'+{holds[faces].points:,}':>7}", GREEN)
            line.stylize("bold on #1f4f3d" if chosen else "")
            lines.append(line)
        return Text("\n").join(lines)

    def keys(self) -> Keys:
        keys = [(f"{self.die_keys} ↑↓", "Set aside")] if self.scene.dice else []
        keys += [("space", "Roll")] if self._entry("roll") else []
        return keys + ([("b", "Bank")] if self._entry("bank") else [])

    def step(self, by: int) -> None:
        holds = self._holds()
        order, held = list(holds), self._held_faces()
        if order:
            index = order.index(held) + by if held in order else min(by, 0)
            self.suggest(holds[order[index % len(order)]].action)

    def click(self, line: int) -> None:
        lines = dict(enumerate(self._listed(), start=len(self.scene.totals) + 2))
        if line in lines:
            self.suggest(self._holds()[lines[line]].action)

    def action(self, key: str) -> Action | str:
        if key == "enter":
            return "Press space to roll, or b to bank."
        if entry := self._entry(key):
            return entry.action
        if not self.scene.dice:
            return "Roll first: press space."
        if not self.scene.held:
            return f"First set aside dice that score: press ↓, or {self.die_keys}."
        return self._entry_rule() if self._entry("roll") else "Every die set aside must score."
