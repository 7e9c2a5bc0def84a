"""The first screen, for someone who has no saved login."""

from rich.text import Text
from textual.message import Message

from dicehall_client import words
from dicehall_client.links import code_of
from dicehall_client.models.accounts import Login
from dicehall_client.terminal.forms import Answers, Field, Form, Refusal
from dicehall_client.terminal.page import GREY, RED, Menu, Row, Step, item
from dicehall_client.terminal.table.dice import draw_dice
from dicehall_client.text import printable

PASSWORD = Field("password", "Password", secret=True)
PASSWORD_AGAIN = Field("again", "Password again", secret=True)


class SignedIn(Message):
    def __init__(self, login: Login) -> None:
        super().__init__()
        self.login = login


def new_password(answers: Answers) -> str:
    if answers["password"] != answers["again"]:
        raise Refusal("The two passwords differ.")
    return str(answers["password"])


class Welcome(Menu):
    heading = "Dicehall"
    keys = (("enter", "Choose"), ("esc", "Quit"))

    async def rows(self) -> list[Row]:
        games = words.listed([words.game_name(game) for game in self.session.games])
        hall = await self.client.info()
        lines = [
            draw_dice([1, 2, 3, 4, 5, 6]),
            Text(f"Welcome to {printable(hall.name)}: {games}."),
        ]
        if hall.welcome:
            lines.append(Text(printable(hall.welcome)))
        if self.session.login_ended:
            lines.append(Text("Your login has ended. Log in again to go on.", RED))
        lines.append(Text("Your login is remembered. To share a machine, use --profile.", GREY))
        self.introduce(Text("\n").join(lines))
        name = Field("name", "Name")
        any_name = Field("name", "Name", placeholder="empty: the server picks one")
        guest = self.go(lambda _: Form("Play as a guest", [any_name], self._guest))
        log_in = self.go(lambda _: Form("Log in", [name, PASSWORD], self._log_in))
        fields = [name, PASSWORD, PASSWORD_AGAIN]
        if hall.registration == "invite":
            fields.append(Field("invitation", "Invitation link"))
        register = self.go(lambda _: Form("Register", fields, self._register))
        as_guest = item(
            "g", "Play as a guest", guest, "you can register later, and keep everything"
        )
        anew = item("r", "Register", register, "for ratings, and to play from other machines")
        return [
            *([as_guest] if hall.guests else []),
            item("l", "Log in", log_in),
            *([] if hall.registration == "closed" else [anew]),
            item("q", "Quit", self.app.exit),
        ]

    def action_back(self) -> None:
        self.app.exit()

    async def _guest(self, answers: Answers) -> Step:
        return self._enter(await self.client.guest(answers["name"].strip() or None))

    async def _log_in(self, answers: Answers) -> Step:
        return self._enter(await self.client.log_in(answers["name"].strip(), answers["password"]))

    async def _register(self, answers: Answers) -> Step:
        name, password = answers["name"].strip(), new_password(answers)
        invitation = code_of(answers.get("invitation", "")) or None
        return self._enter(await self.client.register(name, password, invitation=invitation))

    def _enter(self, login: Login) -> Step:
        return lambda: self.post_message(SignedIn(login))
