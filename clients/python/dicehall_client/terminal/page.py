"""The frame that every screen shares, and the list that most of them are."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar, NamedTuple, cast

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from dicehall_client.errors import DicehallError, Unauthenticated
from dicehall_client.links import LinkedRules
from dicehall_client.terminal.session import Session
from dicehall_client.text import printable

GOLD = "#f2c14e"
GREEN = "#7bd88f"
RED = "#ff7a7a"
BLUE = "#8ecae6"
GREY = "#8a9a94"

Step = Callable[[], object]
"""Something to do; it may be async."""


class OpenMatch(Message):
    """Asks the app for a match's table, after taking a seat if `join`."""

    def __init__(self, match: str, *, join: bool = False) -> None:
        super().__init__()
        self.match = match
        self.join = join


class OpenRules(Message):
    """Asks the app to show the rules that came with a link."""

    def __init__(self, linked: LinkedRules) -> None:
        super().__init__()
        self.linked = linked


class SignedOut(Message):
    """The login no longer holds."""


def cell(text: str, width: int, style: str = "", *, right: bool = False) -> Text:
    """Text cut or padded to a column. It is never read as markup."""
    shown = Text(printable(text), style=style)
    shown.truncate(width, overflow="ellipsis")
    shown.align("right" if right else "left", width)
    return shown


def key_line(*keys: tuple[str, str]) -> Text:
    pairs = (Text.assemble((key, f"bold {GOLD}"), f" {meaning}") for key, meaning in keys)
    return Text("  ").join(pairs)


def in_background(
    node: DOMNode, work: Callable[[], Awaitable[None]], group: str = "", exclusive: bool = False
) -> None:
    """Run something for as long as `node` is on the screen."""
    # The function, not its coroutine: a worker may be cancelled before it has begun.
    node.run_worker(cast(Any, work), group=group or "default", exclusive=exclusive)


async def take(step: Step) -> None:
    if inspect.isawaitable(outcome := step()):
        await outcome


class Page(Screen[None]):
    """A title bar, a body, and a line that lists the keys."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back")]
    heading = ""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.client = session.client
        self.bar = Static(id="bar")
        self.key_help = Static(id="keys")

    def compose(self) -> ComposeResult:
        self.show_bar()
        yield self.bar
        yield from self.body()
        yield self.key_help

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def corner(self) -> Text:
        account = self.session.account
        if account is None:
            return Text(self.client.server)
        kind = " [bot]" if account.bot else " (guest)" if account.guest else ""
        return Text(printable(account.name) + kind)

    def show_bar(self) -> None:
        bar = Table.grid(expand=True, padding=(0, 1))
        bar.add_column(no_wrap=True, ratio=1, overflow="ellipsis")
        bar.add_column(no_wrap=True, justify="right")
        offline = Text(" Reconnecting… ", f"bold black on {RED}")
        corner = self.corner() if self.session.online else offline
        bar.add_row(Text(printable(self.heading), "bold"), corner)
        self.bar.update(bar, layout=False)

    def attempt(self, step: Step, group: str = "") -> None:
        """Do something in the background, and show its error if it fails.

        A step in a `group` cancels the one before it.
        """

        async def reporting() -> None:
            try:
                await take(step)
            except Unauthenticated:
                self.app.post_message(SignedOut())
            except DicehallError as error:
                self.tell(error.detail, bad=True)

        in_background(self, reporting, group, exclusive=bool(group))

    def tell(self, text: str, *, bad: bool = False) -> None:
        self.notify(printable(text), severity="error" if bad else "information", markup=False)

    def news(self) -> None:
        """Called when a notice arrives, or the link comes back."""

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()


class Row(NamedTuple):
    """A line of a menu. Without `choose` it is a heading. `key` keeps the cursor on it."""

    text: Text | str = ""
    choose: Step | None = None
    key: str | None = None


def item(hotkey: str, label: str, choose: Step, note: str = "") -> Row:
    text = Text.assemble((f"{hotkey}  ", f"bold {GOLD}"), cell(label, 24), (note, GREY))
    return Row(text, choose, hotkey)


def caption(text: str) -> Row:
    return Row(Text(printable(text), GREY))


class Menu(Page):
    """A list to choose from, read afresh whenever the screen comes back to the top."""

    keys: ClassVar[tuple[tuple[str, str], ...]] = (("enter", "Choose"), ("esc", "Back"))

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.intro = Static(id="intro")
        self.aside = Static(id="aside")
        self.choices = OptionList(Option("Loading…", disabled=True), markup=False, compact=True)
        self.intro.display = self.aside.display = False
        self._rows: list[Row] = []

    async def rows(self) -> list[Row]:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        self.key_help.update(key_line(("↑↓", "Move"), *self.keys))
        yield self.intro
        yield Horizontal(self.choices, self.aside)

    def introduce(self, text: Text | Table) -> None:
        self.intro.update(text)
        self.intro.display = True

    @property
    def current(self) -> Row:
        index = self.choices.highlighted
        return Row() if index is None or not self._rows else self._rows[index]

    def on_screen_resume(self) -> None:
        self.reload()

    def reload(self) -> None:
        async def load() -> None:
            self.show(await self.rows())

        self.show_bar()
        self.attempt(load, "rows")

    def show(self, rows: list[Row]) -> None:
        key, place = self.current.key, self.choices.highlighted or 0
        self._rows = rows
        self.choices.set_options(Option(row.text or " ", disabled=not row.choose) for row in rows)
        live = [index for index, row in enumerate(rows) if row.choose]
        same = [index for index in live if key is not None and rows[index].key == key]
        self.choices.highlighted = min(same or live, key=lambda at: abs(at - place), default=None)

    def go(self, screen: Callable[[Session], Screen[None]]) -> Step:
        """A step that opens another screen."""

        def push() -> None:
            if self.is_active:
                self.app.push_screen(screen(self.session))

        return push

    def table(self, match: str, *, join: bool = False) -> Step:
        """A step that opens a match."""
        return lambda: self.post_message(OpenMatch(match, join=join))

    def on_option_list_option_selected(self) -> None:
        if choose := self.current.choose:
            self.attempt(choose)

    def on_key(self, event: events.Key) -> None:
        for row in self._rows:
            if row.choose and row.key == event.key:
                event.stop()
                self.attempt(row.choose)
