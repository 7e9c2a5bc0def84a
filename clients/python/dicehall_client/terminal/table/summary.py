"""After the match: the result, luck against skill, and the three costliest decisions."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from dicehall_client import words
from dicehall_client.client import Client
from dicehall_client.errors import DicehallError
from dicehall_client.models.games import Analysis, Decision, Game, Judgement
from dicehall_client.models.matches import State
from dicehall_client.terminal.charts import sparkline
from dicehall_client.terminal.page import (
    BLUE,
    GOLD,
    GREEN,
    GREY,
    RED,
    cell,
    in_background,
    key_line,
)
from dicehall_client.terminal.table.solving import once_solved
from dicehall_client.text import printable

_MARKS = ("blunder", "mistake", "inaccuracy", "fine")
_UNITS = {"win": "winning chances", "turns": "turns"}


class SummaryScreen(ModalScreen[str]):
    """Closes with what the player wants next: `rematch`, `save`, `back` or `table`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "close('rematch')"),
        Binding("v", "close('save')"),
        Binding("q", "close('back')"),
        Binding("escape", "close('table')"),
    ]

    def __init__(self, client: Client, game: Game, state: State, seat: int | None) -> None:
        super().__init__()
        self._client, self._game, self._state, self._seat = client, game, state, seat
        self._news = Static()
        self._analysis = Static()
        self._lines: list[Text] = []
        if state.roster_replaced and seat is not None:
            slot = next(other.slot or 0 for other in state.seats if other.kind == "roster")
            self.add(f"Your game now stands in the roster, as recording {slot + 1}.")

    def compose(self) -> ComposeResult:
        waiting = [Text("Analysing…\n", GREY)] if self._game.strategy else []
        self._analysis.update(Text("\n").join([*self._seats(None), *waiting]))
        keys = [("r", "Rematch")] if self._seat is not None and not self._state.tournament else []
        keys += [("v", "Save the record"), ("esc", "See the table"), ("q", "Leave")]
        self._news.display = bool(self._lines)
        with Vertical(classes="dialog") as box:
            box.border_title = Text(words.outcome(self._state, self._seat))
            yield from (self._news, self._analysis, Static(key_line(*keys)))

    def on_mount(self) -> None:
        if self._game.strategy:
            in_background(self, self._analyse)
        if self._state.rated and self._seat is not None:
            in_background(self, self._show_rating)

    def add(self, news: str) -> None:
        self._lines.append(Text(news, f"bold {GOLD}"))
        self._news.update(Text("\n").join(self._lines))
        self._news.display = True

    def action_close(self, wish: str) -> None:
        if self.is_active:
            self.dismiss(wish)

    async def _show_rating(self) -> None:
        with suppress(DicehallError):
            await self._await_rating()

    async def _await_rating(self) -> None:
        assert self._seat is not None
        account_id = self._state.seats[self._seat].account_id or ""
        for pause in (0.2, 0.5, 1, 2, 4):  # Ratings follow a moment after the match.
            await asyncio.sleep(pause)
            history = await self._client.players.rating_history(
                account_id, self._state.game, limit=50
            )
            for change in history:
                if change.match == self._state.id:
                    self.add(f"Your rating: {change.rating:.0f} ({change.change:+.0f})")
                    return

    async def _analyse(self) -> None:
        try:
            ask = partial(self._client.matches.analysis, self._state.id)
            analysis = await once_solved(ask, self._show_progress)
        except DicehallError as error:
            lines = [*self._seats(None), Text(f"No analysis: {printable(error.detail)}", GREY)]
        else:
            lines = [*self._seats(analysis), *self._chances(analysis), *self._costliest(analysis)]
        self._analysis.update(Text("\n").join([*lines, Text()]))

    def _show_progress(self, text: str) -> None:
        self._analysis.update(Text("\n").join([*self._seats(None), Text(f"{text}\n", GREY)]))

    def _seats(self, analysis: Analysis | None) -> list[Text]:
        titles = f"{'Luck':>10}{'Error':>10}{'Accuracy':>10}" if analysis else ""
        lines = [Text(f"{'':32}{'Total':>10}{titles}", GREY)]
        for number, seat in enumerate(self._state.seats):
            line = cell(words.seat_name(seat), 32, "bold" if number == self._seat else "")
            line.append(f"{seat.total:>10,}")
            if analysis:
                figures = analysis.seats[number]
                judged = figures.judged_accuracy
                accuracy = figures.accuracy if judged is None else judged
                luck = _amount(analysis, figures.luck, "+")
                line.append(f"{luck:>10}", GREEN if figures.luck >= 0 else RED)
                line.append(f"{_amount(analysis, figures.error):>10}{accuracy:>10.0f}")
            lines.append(line)
        return [*lines, Text()]

    def _chances(self, analysis: Analysis) -> list[Text]:
        seat = self._seat or 0
        chart = sparkline([after.seats[seat] for after in analysis.chances or ()], 56, (0, 1))
        whose = "Your" if self._seat is not None else "First seat's"
        return [Text.assemble(cell(f"{whose} chances", 16, GREY), (chart, BLUE)), Text()] * bool(
            chart
        )

    def _costliest(self, analysis: Analysis) -> list[Text]:
        costly = [
            (made, made.judgement)
            for made in analysis.decisions
            if self._seat in (None, made.seat) and made.judgement and made.judgement.loss > 1e-9
        ]
        # Losses may be in different units, which the marks make comparable.
        gravity = {mark: place for place, mark in enumerate(_MARKS)}
        worst = sorted(costly, key=lambda it: (gravity.get(it[0].mark, 0), -it[1].loss))[:3]
        if not worst:
            return [Text("No decision cost anything.", GREEN)]
        units = dict.fromkeys(_UNITS.get(judged.objective, "points") for _, judged in worst)
        whose = "The" if self._seat is None else "Your"
        estimates = "" if all(judged.exact for _, judged in worst) else " (~ is an estimate)"
        lines = [Text(f"{whose} costliest decisions, in {' and '.join(units)}{estimates}", "bold")]
        for decision, judgement in worst:
            lines += self._decision(decision, judgement)
        return lines

    def _decision(self, decision: Decision, judgement: Judgement) -> list[Text]:
        who = "You" if self._seat is not None else words.seat_name(self._state.seats[decision.seat])
        made = (
            "time ran out"
            if decision.timed_out
            else words.move(self._game, decision.made, decision.dice)
        )
        style = {"win": ".1%", "turns": ".2f"}.get(judgement.objective, ",.1f")
        cost = cell(
            f"{'' if judgement.exact else '~'}-{judgement.loss:{style}}", 8, RED, right=True
        )
        dice = cell(words.faces(decision.dice), 13, "bold")
        return [
            Text.assemble(
                cost, "  ", dice, cell(f"{who}: {made}", 39), cell(decision.mark, 10, GREY)
            ),
            Text(f"{'':23}Best: {words.move(self._game, judgement.best, decision.dice)}", GREEN),
        ]


def _amount(analysis: Analysis, value: float, sign: str = "") -> str:
    return f"{value:{sign}.1%}" if analysis.unit == "win_chance" else f"{value:{sign},.1f}"
