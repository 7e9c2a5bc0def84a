"""The main menu, headed by whatever is waiting for the player."""

from functools import partial

from rich.text import Text

from dicehall_client import words
from dicehall_client.models.matches import State
from dicehall_client.terminal.account import AccountMenu
from dicehall_client.terminal.lobby import Lobby
from dicehall_client.terminal.new_match import NewMatch
from dicehall_client.terminal.notices import Notices
from dicehall_client.terminal.page import GOLD, GREEN, GREY, Menu, Row, caption, cell, item
from dicehall_client.terminal.players import Leaderboard
from dicehall_client.terminal.records import History, Roster, Statistics
from dicehall_client.terminal.saved_rules import SavedRulesMenu
from dicehall_client.terminal.tournaments import Tournaments

_POLL_SECONDS = 20


class Home(Menu):
    heading = "Dicehall"
    keys = (("enter", "Choose, or press its letter"), ("q", "Quit"))

    def on_mount(self) -> None:
        self.show(self._menu())
        self.choices.highlighted = None  # The cursor is to start on a match, if there is one.
        # Not every move brings a notice, and the time left runs down.
        self.set_interval(_POLL_SECONDS, self.news)

    def news(self) -> None:
        if self.is_active and self.session.online:
            self.reload()

    def action_back(self) -> None:
        """There is nothing behind the main menu."""

    async def rows(self) -> list[Row]:
        matches, me = self.client.matches, self.session.me.id
        await self.session.load_saved_rules()
        playing = sorted(await matches.mine("playing"), key=lambda it: it.turn != it.seat_of(me))
        waiting = [*await matches.invitations(), *await matches.mine("waiting")]
        unfinished = {state.id: self._row(state) for state in [*playing, *waiting]}
        if not unfinished:
            return self._menu()
        return [caption("Your matches"), *unfinished.values(), Row(), *self._menu()]

    def _row(self, state: State) -> Row:
        seat = state.seat_of(self.session.me.id)
        who = words.rivals(state, seat)
        if seat is None:
            status, who = ("Invitation", f"bold {GOLD}"), f"from {words.seat_name(state.seats[0])}"
        elif state.status == "waiting":
            status = ("Waiting", GREY)
        else:
            status = ("Your turn", f"bold {GREEN}") if state.turn == seat else ("Their turn", GREY)
        until = state.deadline or state.waits_until
        left = words.span((until - self.session.now()).total_seconds()) if until else ""
        text = Text.assemble(
            "   ",
            cell(status[0], 11, status[1]),
            cell(self.session.game(state.game).name, 23),
            " ",
            cell(who, 16),
            cell(words.totals(state, seat) if state.status == "playing" else "", 15, right=True),
            cell(left, 7, GREY, right=True),
        )
        return Row(text, self.table(state.id), state.id)

    def _menu(self) -> list[Row]:
        new, go = partial(NewMatch, self), self.go
        lobby = partial(Lobby, challenge=lambda page, bot: NewMatch(page).with_people(bot))
        return [
            caption("Play"),
            item(
                "c",
                "Play the computer",
                go(lambda _: new().against_computer()),
                "the roster, or bots",
            ),
            item("f", "Play a friend", go(lambda _: new().with_people()), "by link or invitation"),
            item("o", "Find an opponent", go(lambda _: new().from_queue()), "paired by rating"),
            item("l", "Lobby", go(lobby), "open matches, matches to watch, and bots"),
            item("t", "Tournaments", go(Tournaments)),
            item("j", "Join by link or id", go(lambda _: new().by_link())),
            item("u", "Saved rules", go(SavedRulesMenu), "to play by, share or delete"),
            Row(),
            caption("Look up"),
            item("r", "Roster", go(Roster), "your 13 recorded games"),
            item("s", "Statistics", go(Statistics)),
            item("h", "Finished matches", go(History), "with their analysis"),
            item("b", "Leaderboards", go(Leaderboard), "and players' profiles"),
            item("n", "Notices", go(Notices)),
            item("a", "Account", go(AccountMenu)),
            item("q", "Quit", self.app.exit),
        ]
