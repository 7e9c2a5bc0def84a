"""A game's rules under one set of options: how they differ, what scores, and how to play."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from dicehall_client import words
from dicehall_client.models.games import Game, Rules
from dicehall_client.terminal.forms import Dialog
from dicehall_client.terminal.page import GOLD, GREY, cell, key_line
from dicehall_client.text import printable


class Reference(Dialog):
    def __init__(self, game: Game, rules: Rules) -> None:
        super().__init__(f"Rules of {game.name}")
        self.add_class("wide")
        self._game, self._rules = game, rules

    def parts(self) -> ComposeResult:
        yield VerticalScroll(Static(Text("\n").join(self._lines())), classes="reference")
        yield Static(key_line(("↑↓", "Scroll"), ("esc", "Close")))

    def _lines(self) -> list[Text]:
        rules = self._rules
        lines = [Text(line, GOLD) for line in words.differences(rules)]
        lines += [Text()] * bool(lines)
        scores = [
            (it.label, words.faces(it.dice), it.points, it.description) for it in rules.scoring
        ]
        scores += [(it.label, "", it.points, it.description) for it in self._game.bonuses]
        for label, dice, points, description in scores:
            about = (printable(description), GREY)
            lines.append(
                Text.assemble(cell(label, 17, "bold"), cell(dice, 12), f"{points:>6,}  ", about)
            )
        return [*lines, Text(), *(Text(printable(step)) for step in rules.rules)]
