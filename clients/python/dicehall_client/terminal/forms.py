"""Dialogs: a form that stays open until the server accepts it, a question, and a note."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message import Message
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Label, Static

from dicehall_client.errors import DicehallError
from dicehall_client.terminal.page import GREY, RED, Step, in_background, key_line
from dicehall_client.text import printable

Answers = dict[str, Any]


class Refusal(DicehallError):
    """What is wrong with a form's answers, found without asking the server."""

    def __init__(self, detail: str, field: str | None = None) -> None:
        super().__init__(detail)
        self.field = field
        """The name of the field at fault, which then gets the cursor."""


@dataclass(frozen=True)
class Field:
    """A line of text or, with `choices` (from label to value), one of a few values."""

    name: str
    label: str
    choices: Mapping[str, Any] | None = None
    default: Any = ""
    placeholder: str = ""
    secret: bool = False
    when: Callable[[Answers], bool] = lambda _: True
    optional: bool = False
    """Whether Enter may pass over it while it is blank."""
    about: str = ""
    """Shown while the cursor is on it."""
    fills: Callable[[Any], Answers] | None = None
    """The answers that picking one of its choices gives to other fields."""


class Extra(NamedTuple):
    """Something else to do with a form's answers. The form stays open."""

    key: str
    label: str
    run: Callable[[Answers], Awaitable[object]]


class Choice(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right,space", "turn(1)"),
    ]

    class Changed(Message):
        def __init__(self, choice: "Choice") -> None:
            super().__init__()
            self.choice = choice

    def __init__(self, choices: Mapping[str, Any], default: Any) -> None:
        super().__init__()
        self._labels, self._values = list(choices), list(choices.values())
        self._index = self._values.index(default) if default in self._values else 0

    @property
    def value(self) -> Any:
        return self._values[self._index]

    @value.setter
    def value(self, value: Any) -> None:
        self._index = self._values.index(value)
        self.refresh()

    def render(self) -> Text:
        return Text(f"◂ {printable(self._labels[self._index])} ▸")

    def on_click(self) -> None:
        self.action_turn(1)

    def action_turn(self, step: int) -> None:
        self._index = (self._index + step) % len(self._values)
        self.refresh()
        self.post_message(self.Changed(self))


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, title: str, text: str = "") -> None:
        super().__init__()
        self._title = printable(title)
        self._text = Text("\n".join(map(printable, text.split("\n"))))

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Text(self._title)
            if self._text:
                yield Static(self._text, classes="lead")
            yield from self.parts()

    def parts(self) -> ComposeResult:
        yield Static(key_line(("esc", "Close")))

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()


class Question(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y", "yes"), Binding("n", "close")]

    def __init__(self, title: str, text: str, yes: Step) -> None:
        super().__init__(title, text)
        self._yes = yes

    def parts(self) -> ComposeResult:
        yield Static(key_line(("y", "Yes"), ("n", "No")))

    def action_yes(self) -> None:
        if self.is_active:
            self.dismiss()
            self._yes()


class Form(Dialog):
    """`submit` raises to keep the form open, and may return a step to take once it has closed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("enter", "enter"),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[Answers], Awaitable[Step | None]],
        text: str = "",
        extras: Sequence[Extra] = (),
    ) -> None:
        super().__init__(title, text)
        self._submit, self._extras = submit, extras
        self._refused: Widget | None = None
        self._busy = False
        self._status = Static(classes="status")
        self._inputs = [(field, _input(field)) for field in fields]
        self._lines = [
            Horizontal(Label(Text(printable(field.label))), widget, classes="field")
            for field, widget in self._inputs
        ]
        self._show_what_applies()

    @property
    def answers(self) -> Answers:
        return {field.name: widget.value for field, widget in self._inputs}

    def parts(self) -> ComposeResult:
        yield VerticalScroll(*self._lines, can_focus=False)
        yield self._status
        keys = [("↑↓", "Move")] if len(self._inputs) > 1 else []
        keys += [("←→", "Change")] if any(field.choices for field, _ in self._inputs) else []
        yield Static(key_line(*keys, ("enter", "OK"), ("esc", "Cancel")))
        if self._extras:
            yield Static(key_line(*((extra.key, extra.label) for extra in self._extras)))

    def on_choice_changed(self, message: Choice.Changed) -> None:
        changed = next(field for field, widget in self._inputs if widget is message.choice)
        filled = changed.fills(message.choice.value) if changed.fills else {}
        for field, widget in self._inputs:
            if field.name in filled:
                widget.value = filled[field.name]
        self._show_what_applies()

    def on_input_changed(self) -> None:
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        answers = self.answers
        for (field, _), line in zip(self._inputs, self._lines, strict=True):
            line.display = field.when(answers)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for field, widget in self._inputs:
            if widget is event.widget and widget is not self._refused and not self._busy:
                self._status.update(Text(printable(field.about), GREY))
                self._refused = None

    def on_key(self, event: events.Key) -> None:
        for extra in self._extras:
            if extra.key == event.key:
                in_background(self, partial(self._run_extra, extra), "extra", exclusive=True)

    def on_input_submitted(self) -> None:
        self.action_enter()

    def action_enter(self) -> None:
        shown = [widget for field, widget in self._inputs if field.when(self.answers)]
        later = shown[shown.index(self.focused) + 1 :] if self.focused in shown else []
        needed = [widget for field, widget in self._inputs if not field.optional]
        if blank := next((it for it in later if it.value == "" and it in needed), None):
            blank.focus()
        elif not self._busy:
            self._busy = True
            self._status.update(Text("One moment…", GREY))
            in_background(self, self._send)

    async def _send(self) -> None:
        try:
            afterwards = await self._submit(self.answers)
        except DicehallError as error:
            self._show_refusal(error)
            self._busy = False
            return
        self.action_close()
        if afterwards is not None:
            afterwards()

    async def _run_extra(self, extra: Extra) -> None:
        try:
            await extra.run(self.answers)
        except DicehallError as error:
            self._show_refusal(error)

    def _show_refusal(self, error: DicehallError) -> None:
        self._status.update(Text(printable(error.detail), RED))
        at_fault = error.field if isinstance(error, Refusal) else None
        named = (widget for field, widget in self._inputs if field.name == at_fault)
        self._refused = next(named, self.focused)
        self.set_focus(self._refused)


def _input(field: Field) -> Choice | Input:
    if field.choices:
        return Choice(field.choices, field.default)
    return Input(str(field.default), field.placeholder, password=field.secret, compact=True)
