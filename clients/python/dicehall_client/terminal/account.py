"""Looking after one's account."""

from functools import partial

from rich.text import Text

from dicehall_client import words
from dicehall_client.models.accounts import ApiToken
from dicehall_client.terminal.forms import Answers, Dialog, Field, Form, Question, Refusal
from dicehall_client.terminal.page import GREY, Menu, Row, SignedOut, Step, caption, cell, item
from dicehall_client.terminal.players import Player
from dicehall_client.terminal.session import save_here
from dicehall_client.terminal.welcome import PASSWORD, PASSWORD_AGAIN, SignedIn, new_password

_SCOPES = {
    "play: read, and play matches": ["play"],
    "read: look, and change nothing": ["read"],
    "organise: read, and run tournaments": ["organise"],
    "play and organise": ["play", "organise"],
}


class AccountMenu(Menu):
    heading = "Account"

    async def rows(self) -> list[Row]:
        me = self.session.me
        self.introduce(Text(f"{self.client.server}, profile {self.session.logins.profile!r}", GREY))
        name = Field("name", "Name", default=me.name)
        if me.guest:
            fields = [name, PASSWORD, PASSWORD_AGAIN]
            register = self.go(lambda _: Form("Register", fields, self._register))
            first = item("r", "Register", register, "keeps your roster and your history")
        else:
            fields = [Field("old", "Old password", secret=True), PASSWORD, PASSWORD_AGAIN]
            change = self.go(lambda _: Form("New password", fields, self._change_password))
            first = item("w", "Change password", change, "ends your other logins")
        rename = self.go(lambda _: Form("Change name", [name], self._rename))
        return [
            first,
            item("n", "Change name", rename),
            item("p", "Public profile", self.go(partial(Player, account_id=me.id))),
            item("t", "API tokens", self.go(Tokens), "for bots and scripts"),
            item("b", "Blocked players", self.go(Blocked)),
            item("e", "Export my data", self._export, "to a file in the current folder"),
            *([] if me.bot else [item("m", "Mark as a bot", self._ask_bot, "for good")]),
            Row(),
            item("o", "Log out", self._ask_log_out),
            item("x", "Delete my account", self._ask_delete),
        ]

    async def _register(self, answers: Answers) -> Step:
        login = await self.client.register(answers["name"].strip(), new_password(answers))
        return lambda: self.post_message(SignedIn(login))

    async def _change_password(self, answers: Answers) -> None:
        await self.client.account.change_password(answers["old"], new_password(answers))
        self.tell("Your password is changed, and your other logins have ended.")

    async def _rename(self, answers: Answers) -> None:
        self.session.account = await self.client.account.rename(answers["name"].strip())

    async def _export(self) -> None:
        path = save_here("dicehall-export", await self.client.account.export())
        self.tell(f"Saved as {path}")

    def _ask_bot(self) -> None:
        async def declare() -> None:
            self.session.account = await self.client.account.declare_bot()
            self.reload()

        text = "Show this account as a bot, and rank it among the bots? This cannot be undone."
        self.app.push_screen(Question("Mark as a bot", text, lambda: self.attempt(declare)))

    def _ask_log_out(self) -> None:
        async def log_out() -> None:
            await self.session.leave(self.client.log_out())
            self._leave()

        text = "Log out on this machine?"
        if self.session.me.guest:
            text = "A guest cannot log in again: your roster and history will be lost. Log out?"
        self.app.push_screen(Question("Log out", text, lambda: self.attempt(log_out)))

    def _ask_delete(self) -> None:
        guest = self.session.me.guest

        async def delete(answers: Answers) -> Step:
            if answers["word"].strip().casefold() != "delete":
                raise Refusal("Type the word delete, or press Esc to keep your account.")
            await self.session.leave(self.client.account.delete(answers.get("password")))
            return self._leave

        fields = [Field("word", "Type “delete”"), *([] if guest else [PASSWORD])]
        text = "This cannot be undone. Your opponents keep their records, without your name."
        self.app.push_screen(Form("Delete my account", fields, delete, text))

    def _leave(self) -> None:
        self.app.post_message(SignedOut())


class Tokens(Menu):
    heading = "API tokens"
    keys = (("enter", "Create, or revoke"), ("esc", "Back"))

    async def rows(self) -> list[Row]:
        fields = [Field("name", "Name"), Field("scopes", "May", _SCOPES)]
        create = self.go(lambda _: Form("New token", fields, self._create))
        tokens = await self.client.account.tokens()
        return [item("n", "New token", create), Row(), *map(self._row, tokens)]

    def _row(self, token: ApiToken) -> Row:
        async def revoke() -> None:
            await self.client.account.revoke_token(token.id)
            self.reload()

        text = f"Revoke {token.name}? Whatever uses it stops working at once."
        ask = self.go(lambda _: Question("Revoke", text, lambda: self.attempt(revoke)))
        details = cell(f"{', '.join(token.scopes):<22}{words.when(token.created_at)}", 36, GREY)
        return Row(Text.assemble("   ", cell(token.name, 34), " ", details), ask, token.id)

    async def _create(self, answers: Answers) -> Step:
        token = await self.client.account.create_token(answers["name"].strip(), answers["scopes"])
        text = f"Copy it now: it is shown only this once.\n\n{token.token}"
        return lambda: self.app.push_screen(Dialog(token.name, text).add_class("wide"))


class Blocked(Menu):
    heading = "Blocked players"
    keys = (("enter", "Unblock"), ("esc", "Back"))

    async def rows(self) -> list[Row]:
        rows = [
            Row(cell(account.name, 60), partial(self._unblock, account.id), account.id)
            for account in await self.client.account.blocked()
        ]
        return rows or [caption("Nobody. To block a player, open their profile.")]

    async def _unblock(self, account_id: str) -> None:
        await self.client.account.unblock(account_id)
        self.reload()
