"""One run of the terminal client: who is playing, on which server, and since when."""

import itertools
import math
import re
from collections.abc import Awaitable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from dicehall_client.client import Client
from dicehall_client.errors import DicehallError, Unauthenticated
from dicehall_client.logins import LoginFile, SavedLogin, write_json
from dicehall_client.models.accounts import Account, Login
from dicehall_client.models.base import Json
from dicehall_client.models.games import Game, SavedRules


class Session:
    def __init__(self, client: Client, logins: LoginFile, pace: float) -> None:
        self.client = client
        self.logins = logins
        self.pace = pace
        """Seconds for which each of the computer's moves stays on the screen."""
        self.account: Account | None = None
        self.login_ended = False
        self._leaving = False
        self.online = True
        self.exit_lines: list[str] = []
        """Lines to print once the screen is given back, where they can be copied."""
        self.games: list[Game] = []
        self.saved_rules: list[SavedRules] = []
        self.began = datetime.now(UTC)
        self._skew = self.began - self.began
        self._saved: SavedLogin | None = None
        # A call that fails is reported soon; the socket outlasts any restart of the server.
        client.live.socket.patience = math.inf

    @property
    def me(self) -> Account:
        assert self.account is not None
        return self.account

    @property
    def last_notice(self) -> int:
        return self._saved.last_notice if self._saved else 0

    def now(self) -> datetime:
        """The time by the server's clock, which is the one that deadlines go by."""
        return datetime.now(UTC) + self._skew

    def game(self, game_id: str) -> Game:
        """A game as the server describes it. One that it has not listed goes by its id."""
        listed = next((game for game in self.games if game.id == game_id), None)
        return listed or Game(id=game_id, name=game_id, seats=None, options={})

    async def load_games(self) -> None:
        self.games = await self.client.games.all()

    async def load_saved_rules(self) -> None:
        self.saved_rules = await self.client.account.saved_rules()

    async def begin(self) -> None:
        """Find the server, and take up the saved login if it still holds."""
        if server_time := (await self.client.info()).time:
            self.began, self._skew = server_time, server_time - datetime.now(UTC)
        await self.load_games()
        self._saved = self.logins.load()
        if self._saved is not None:
            await self.client.use_token(self._saved.token)
            try:
                self.account = await self.client.me()
            except Unauthenticated:
                self.login_ended = True
                await self.client.use_token(None)

    def sign_in(self, login: Login) -> None:
        upgraded = self.account is not None and self.account.id == login.account.id
        self.account, self.login_ended = login.account, False
        self._saved = SavedLogin(login.token, login.account.name, upgraded * self.last_notice)
        self.logins.save(self._saved)

    async def leave(self, ending: Awaitable[None]) -> None:
        """Log out or delete the account, so that the end of the login is no surprise."""
        self._leaving = True
        try:
            await ending
        except DicehallError:
            self._leaving = False
            raise

    async def sign_out(self) -> None:
        if self._leaving:
            self.logins.forget()
        self.account, self.login_ended, self._leaving = None, not self._leaving, False
        self.saved_rules = []
        await self.client.use_token(None)

    def saw_notice(self, notice_id: int) -> None:
        if self._saved is not None and notice_id > self._saved.last_notice:
            # Another terminal may have logged this profile in anew: its login must stay.
            on_disk = self.logins.load()
            self._saved = replace(self._saved, last_notice=notice_id)
            if on_disk is not None and on_disk.token == self._saved.token:
                self.logins.save(self._saved)


def save_here(stem: str, document: Json) -> Path:
    """Write a document to a new file in the current folder."""
    stem = re.sub(r"[^\w-]", "_", stem)
    names = itertools.chain([stem], (f"{stem}-{copy}" for copy in itertools.count(2)))
    path = next(path for name in names if not (path := Path(f"{name}.json")).exists())
    try:
        write_json(path, document)
    except OSError as error:
        raise DicehallError(f"{path} cannot be written here: {error.strerror}.") from error
    return path
