"""The application: signing in and out, opening tables, and passing on notices."""

from contextlib import aclosing
from typing import ClassVar

from rich.traceback import Traceback
from textual.app import App
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.theme import Theme

from dicehall_client.errors import Conflict, DicehallError, Forbidden, Unauthenticated
from dicehall_client.links import LinkedRules
from dicehall_client.logins import LoginFileError
from dicehall_client.models.games import NamedRules
from dicehall_client.models.pushes import Connection, Notice
from dicehall_client.schemas import changed_fields
from dicehall_client.terminal.home import Home
from dicehall_client.terminal.lobby import Queue
from dicehall_client.terminal.notices import CALLS_TO_TABLE, SENTENCES, known
from dicehall_client.terminal.page import (
    GOLD,
    GREEN,
    RED,
    OpenMatch,
    OpenRules,
    Page,
    SignedOut,
    in_background,
)
from dicehall_client.terminal.saved_rules import RulesMenu
from dicehall_client.terminal.session import Session
from dicehall_client.terminal.table.screen import TableScreen
from dicehall_client.terminal.welcome import SignedIn, Welcome
from dicehall_client.text import printable

_FELT = Theme(
    name="felt",
    primary="#1f6f50",
    accent=GOLD,
    success=GREEN,
    error=RED,
    foreground="#e8eee9",
    background="#121a17",
    surface="#1c2823",
    panel="#26352f",
)


class DicehallApp(App[None]):
    TITLE = "Dicehall"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+o", "answer_call", priority=True),
    ]

    def __init__(
        self, session: Session, match: str | None = None, rules: LinkedRules | None = None
    ) -> None:
        super().__init__()
        self.session = session
        self._wanted: Message | None = (
            OpenMatch(match, join=True) if match else OpenRules(rules) if rules else None
        )
        self._call: str | None = None
        self.register_theme(_FELT)
        self.theme = _FELT.name

    async def on_mount(self) -> None:
        await self._start_over()

    async def on_signed_in(self, message: SignedIn) -> None:
        try:
            self.session.sign_in(message.login)
        except LoginFileError as error:
            self._warn(error)
        await self._start_over()

    async def on_signed_out(self) -> None:
        """Comes from the account menu, from the socket, or from both in either order."""
        session = self.session
        if session.account is not None:
            await self._clear()
            await session.sign_out()
            await self._start_over()

    async def _clear(self) -> None:
        self.workers.cancel_group(self, "account")
        self.session.online = True
        await self._unwind(1)

    async def _start_over(self) -> None:
        await self._clear()
        if self.session.account is None:
            await self.push_screen(Welcome(self.session))
            return
        await self.push_screen(Home(self.session))
        in_background(self, self._watch_connection, group="account")
        in_background(self, self._watch_notices, group="account")
        if self._wanted is not None:
            self.post_message(self._wanted)
            self._wanted = None

    async def _unwind(self, depth: int) -> None:
        while len(self.screen_stack) > depth:
            await self.pop_screen()

    def on_open_match(self, message: OpenMatch) -> None:
        async def open_table() -> None:
            matches = self.session.client.matches
            try:
                state = await matches.get(message.match)
                # Under unusual rules the table opens first, and says how they differ.
                usual = not changed_fields(self.session.game(state.game).options, state.options)
                if message.join and state.status == "waiting" and usual:
                    try:
                        await matches.join(state.id)
                    except (Conflict, Forbidden) as refusal:
                        self._warn(refusal)
            except DicehallError as error:
                self._warn(error)
                return
            self.call_next(self._show_table, state.id)

        in_background(self, open_table, group="opening", exclusive=True)

    def on_open_rules(self, message: OpenRules) -> None:
        _, game, name, options = message.linked
        self.push_screen(RulesMenu(self.session, game, NamedRules(name=name, options=options)))

    async def _show_table(self, match: str) -> None:
        if self.session.account is None:
            return
        # One table at a time: a rematch takes the place of the match before it.
        stack = self.screen_stack
        tables = (at for at, screen in enumerate(stack) if isinstance(screen, TableScreen | Queue))
        await self._unwind(next(tables, len(stack)))
        if self._call == match:
            self._call = None
            self.clear_notifications()
        await self.push_screen(TableScreen(self.session, match))

    def _pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    async def _watch_connection(self) -> None:
        try:
            async with self.session.client.live.notices() as feed:
                async for push in feed:
                    if isinstance(push, Connection):
                        self.session.online = push.up
                    for page in self._pages():
                        page.show_bar()
                    if self.session.online and isinstance(self.screen, Page):
                        self.screen.news()
        except DicehallError as error:
            if not isinstance(error, Unauthenticated):
                self._warn(error)
            self.post_message(SignedOut())

    async def _watch_notices(self) -> None:
        client, session = self.session.client, self.session
        try:
            if missed := known(await client.account.notices(session.last_notice)):
                more = f" Notices has {len(missed) - 1} more." if len(missed) > 1 else ""
                self.notify(SENTENCES[missed[-1].kind] + more, title="While you were away")
                session.saw_notice(missed[-1].notice_id or 0)
            async with aclosing(client.notices(session.last_notice)) as notices:
                async for notice in notices:
                    if notice.kind in SENTENCES:
                        self._announce(notice)
                    session.saw_notice(notice.notice_id or 0)
        except Unauthenticated:
            pass  # `_watch_connection` hears of it too, and deals with it.
        except DicehallError as error:
            self._warn(error)

    def _announce(self, notice: Notice) -> None:
        for page in self._pages():
            if isinstance(page, TableScreen) and page.takes(notice):
                return
            if isinstance(page, Queue) and notice.kind in ("match_ready", "queue_dropped"):
                return
        text = SENTENCES[notice.kind]
        if notice.kind in CALLS_TO_TABLE:
            if any(worker.group == "opening" for worker in self.workers):
                return
            self._call = notice.match
            text += " Ctrl+O opens it."
            self.bell()
        self.notify(text, markup=False, timeout=10)

    def action_answer_call(self) -> None:
        if self._call is not None:
            self.post_message(OpenMatch(self._call))

    def action_interrupt(self) -> None:
        """Copy the text that is selected; with none, quit. Nothing is lost by quitting."""
        if selected := self.screen.get_selected_text():
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
        else:
            self.exit()

    def _warn(self, error: DicehallError) -> None:
        self.notify(printable(error.detail), severity="error", markup=False, timeout=8)

    def _fatal_error(self) -> None:
        # Textual's own report prints local variables, which here include passwords and tokens.
        self.panic(Traceback(show_locals=False))
