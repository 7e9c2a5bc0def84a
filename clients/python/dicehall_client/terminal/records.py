"""One's own past: the roster, the statistics and the finished matches."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from dicehall_client import words
from dicehall_client.models.accounts import RecordedTurn, Stats
from dicehall_client.models.base import Page
from dicehall_client.models.games import Game
from dicehall_client.models.matches import State
from dicehall_client.terminal.forms import Question
from dicehall_client.terminal.page import GOLD, GREEN, GREY, RED, Menu, Row, caption, cell
from dicehall_client.terminal.session import Session

PAGE_SIZE = 30
_COMMON_FIGURES = {"played": "Played", "wins": "Won", "best_total": "Best total"}


class Roster(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("d", "reset")]
    heading = "Roster"
    keys = (("d", "Put the starter game back"), ("esc", "Back"))

    async def rows(self) -> list[Row]:
        self.introduce(
            Text(
                "The computer replays one of these, drawn at random. Score over 150 against it, "
                "and your game takes that place.",
                GREY,
            )
        )
        self.aside.display = True
        rows = []
        for slot in await self.client.account.roster():
            source = ("your game", GOLD) if slot.source == "own" else (slot.source, GREY)
            text = Text.assemble(f"{slot.slot + 1:>2}  {slot.total:>3}  ", source)
            rows.append(Row(text, self._show_turns, f"slot {slot.slot}"))
        return rows

    def on_option_list_option_highlighted(self) -> None:
        self.attempt(self._show_turns, "turns")

    async def _show_turns(self) -> None:
        slot = await self.client.account.roster_slot(self.choices.highlighted or 0)
        title = Text(f"Recording {slot.slot + 1}: {slot.total} points; held dice in gold", "bold")
        game = self.session.game(next((game.id for game in self.session.games if game.roster), ""))
        self.aside.update(Text("\n").join([title, *(_turn(game, turn) for turn in slot.turns)]))

    def action_reset(self) -> None:
        slot = self.choices.highlighted or 0

        async def reset() -> None:
            await self.client.account.reset_roster_slot(slot)
            self.reload()

        text = f"Put the starter game back as recording {slot + 1}? A game of yours there is lost."
        self.app.push_screen(Question("Roster", text, lambda: self.attempt(reset)))


def _turn(game: Game, turn: RecordedTurn) -> Text:
    line = Text()
    for roll, following in zip(turn.rolls, [*turn.rolls[1:], None], strict=True):
        for position, face in enumerate(roll.dice):
            line.append(f"{face} ", GOLD if following and position in following.hold else "")
        line.append("› " if following else "", GREY)
    line.align("left", 36)
    return Text.assemble(line, cell(words.box_name(game, turn.category), 14), f"{turn.points:>3}")


def _figures(game: Game, views: dict[str, Stats]) -> list[Row]:
    """A game's statistics, with a column for each view."""
    titles = (cell(title, 16, GREY, right=True) for title in views)
    rows = [Row(Text.assemble(cell(game.name, 28, "bold"), *titles))]
    columns = [dict(view.of(game.id)) for view in views.values()]
    labels = _COMMON_FIGURES | {figure.id: figure.label for figure in game.statistics}
    for figure, label in labels.items():
        values = (f"{column.get(figure) or 0:>16,}" for column in columns)
        # The cursor can rest on a line, so that a long list scrolls by the keys.
        rows.append(Row(Text.assemble(cell(f"  {label}", 28), *values), lambda: None))
    return [*rows, Row()]


class Statistics(Menu):
    heading = "Statistics"
    keys = (("esc", "Back"),)

    async def rows(self) -> list[Row]:
        account = self.client.account
        views = {
            "This sitting": await account.stats(self.session.began),
            "All time": await account.stats(),
        }
        games = sorted(self.session.games, key=lambda game: -views["All time"].of(game.id).played)
        return [
            *(row for game in games for row in _figures(game, views)),
            caption("A sitting starts from zero each time that you open the client."),
        ]


class History(Menu):
    """Finished matches, a page at a time: all of one's own, or another's public ones."""

    heading = "Finished matches"
    keys = (("enter", "Open"), ("esc", "Back"))

    def __init__(self, session: Session, account_id: str | None = None) -> None:
        super().__init__(session)
        self._account_id = account_id or session.me.id
        self._matches: Page[State] = Page()

    async def rows(self) -> list[Row]:
        if not self._matches:
            await self._fetch()
        rows = [self._row(state) for state in self._matches]
        if self._matches.next is not None:
            rows.append(Row("More…", self._more))
        return rows or [caption("None yet.")]

    async def _fetch(self) -> None:
        cursor = self._matches.next
        if self._account_id == self.session.me.id:
            page = await self.client.matches.mine("finished", limit=PAGE_SIZE, cursor=cursor)
        else:
            page = await self.client.players.matches(
                self._account_id, limit=PAGE_SIZE, cursor=cursor
            )
        if cursor == self._matches.next:  # Otherwise a second key press got this page first.
            self._matches += page
            self._matches.next = page.next

    async def _more(self) -> None:
        await self._fetch()
        self.reload()

    def _row(self, state: State) -> Row:
        seat = state.seat_of(self._account_id)
        winners = state.result.winners if state.result else []
        if seat not in winners:
            verdict = cell("lost" if winners else "", 5, RED)
        else:
            verdict = cell("won", 5, GREEN) if len(winners) == 1 else cell("drew", 5)
        text = Text.assemble(
            verdict,
            cell(self.session.game(state.game).name, 23),
            " ",
            cell(words.rivals(state, seat), 24),
            cell(words.totals(state, seat), 15, right=True),
            ("  rated" if state.rated else "", GREY),
        )
        return Row(text, self.table(state.id), state.id)
