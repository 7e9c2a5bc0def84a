"""The SDK's front door."""

import inspect
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Self

from dicehall_client.bots import Bot
from dicehall_client.calls import already_done
from dicehall_client.calls.account import AccountCalls
from dicehall_client.calls.deals import DealCalls
from dicehall_client.calls.games import GameCalls
from dicehall_client.calls.lobby import LobbyCalls, QueueCalls
from dicehall_client.calls.matches import MatchCalls
from dicehall_client.calls.moderation import ModerationCalls
from dicehall_client.calls.notices import InboxCalls, ResultCalls, WebhookCalls, each_notice
from dicehall_client.calls.players import PlayerCalls
from dicehall_client.calls.practice import PracticeCalls
from dicehall_client.calls.seasons import SeasonCalls
from dicehall_client.calls.tournaments import TournamentCalls
from dicehall_client.errors import (
    Conflict,
    Forbidden,
    IllegalAction,
    InvalidRequest,
    MatchOver,
    StaleSeq,
    Unauthenticated,
)
from dicehall_client.feed import Feed
from dicehall_client.http import Http, given
from dicehall_client.links import DEFAULT_SERVER
from dicehall_client.live import Live
from dicehall_client.models.accounts import Account, Login
from dicehall_client.models.actions import wire
from dicehall_client.models.games import ServerInfo
from dicehall_client.models.matches import State
from dicehall_client.models.pushes import Notice, Update


class Client:
    """One account's link to a server. Use it with `async with`.

    A call that fails for a passing reason is repeated, safely, for `patience` seconds
    (`math.inf`: for ever). `timeout` is how long one try may wait for its answer.
    """

    def __init__(
        self,
        server: str = DEFAULT_SERVER,
        token: str | None = None,
        *,
        patience: float = 60,
        timeout: float = 30,
    ) -> None:
        self.http = Http(server, token, patience, timeout)
        self.live = Live(self.http)
        self.account = AccountCalls(self.http, self.live)
        self.deals = DealCalls(self.http, self.live)
        self.games = GameCalls(self.http, self.live)
        self.lobby = LobbyCalls(self.http, self.live)
        self.matches = MatchCalls(self.http, self.live)
        self.moderation = ModerationCalls(self.http, self.live)
        self.players = PlayerCalls(self.http, self.live)
        self.practice = PracticeCalls(self.http, self.live)
        self.queue = QueueCalls(self.http, self.live)
        self.seasons = SeasonCalls(self.http, self.live)
        self.tournaments = TournamentCalls(self.http, self.live)
        self.inbox = InboxCalls(self.http, self.live)
        self.results = ResultCalls(self.http, self.live)
        self.webhooks = WebhookCalls(self.http, self.live)
        self._account_id: str | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self.live.close()
        await self.http.close()

    @property
    def server(self) -> str:
        return self.http.server

    @property
    def token(self) -> str | None:
        return self.http.token

    async def info(self) -> ServerInfo:
        return await self.http.call(ServerInfo, "GET", "/v1/server", anonymous=True)

    async def link(self, match: str) -> str:
        """The address at which others can join or watch a match."""
        return f"{((await self.info()).public_url or self.server).rstrip('/')}/m/{match}"

    async def qr_code(self, text: str) -> list[str]:
        """A QR code's rows, from the top, with `1` for a dark module and `0` for a light one."""
        return list((await self.http.json("POST", "/v1/qr", body={"text": text}))["rows"])

    async def guest(self, name: str | None = None, *, claim_code: str | None = None) -> Login:
        """Become a new guest. Where guests are refused, a tournament's claim code admits one."""
        body = given(name=name, claim_code=claim_code)
        login = await self.http.call(Login, "POST", "/v1/guests", body=body, anonymous=True)
        return await self._adopt(login)

    async def register(self, name: str, password: str, *, invitation: str | None = None) -> Login:
        """Become a registered account. A guest keeps its id, roster and history."""
        body = given(name=name, password=password, invitation=invitation)
        async with self.live.socket.changing_token:
            with already_done(Conflict, Forbidden, Unauthenticated):
                return await self._adopt(
                    await self.http.call(Login, "POST", "/v1/accounts", body=body)
                )
            return await self.log_in(name, password)

    async def log_in(self, name: str, password: str) -> Login:
        body = {"name": name, "password": password}
        login = await self.http.call(Login, "POST", "/v1/logins", body=body, anonymous=True)
        return await self._adopt(login)

    async def reset_password(self, code: str, password: str) -> Login:
        """Choose a new password with the code of a moderator's link, and log in."""
        path, body = "/v1/password-resets", {"code": code, "password": password}
        login = await self.http.call(Login, "POST", path, body=body, anonymous=True)
        return await self._adopt(login)

    async def log_out(self) -> None:
        """End this login on the server. A guest cannot come back afterwards."""
        with already_done(Unauthenticated):
            await self.http.request("DELETE", "/v1/logins/current")
        await self.use_token(None)

    async def use_token(self, token: str | None) -> None:
        """Act with another token from now on, over REST and the socket alike."""
        self.http.token, self._account_id = token, None
        await self.live.socket.restart()

    async def me(self) -> Account:
        account = await self.http.call(Account, "GET", "/v1/me")
        self._account_id = account.id
        return account

    def follow(self, match: str, after: int | None = None) -> Feed:
        """A match's updates, presence and chat. With `after=0` the events start from the first."""
        return self.live.follow(match, after)

    async def notices(self, after: int = 0) -> AsyncGenerator[Notice, None]:
        """Each notice after a `notice_id`, once and in order: the stored ones, then new ones."""
        async with aclosing(each_notice(self.live, self.account, after)) as notices:
            async for notice in notices:
                yield notice

    async def play(self, match: str, bot: Bot) -> State:
        """Let a bot play this account's seat until the match ends, and return the last state."""
        account_id = self._account_id or (await self.me()).id
        state: State | None = None
        acted_on = 0
        async with self.follow(match) as feed:
            while True:
                if isinstance(push := await anext(feed), Update):
                    state = push.state
                if state is None or feed.backlog:
                    continue
                if state.over:
                    return state
                if (seat := state.seat_of(account_id)) is None:
                    raise Forbidden("This account has no seat in the match: join it first.")
                if state.turn == seat and state.seq > acted_on:
                    acted_on = state.seq
                    await self._move(state, bot)

    async def _move(self, state: State, bot: Bot) -> None:
        answer = bot(state)
        move = await answer if inspect.isawaitable(answer) else answer
        try:
            await self.matches.act_live(state, move)
        except (StaleSeq, MatchOver):
            pass  # The clock or a resignation got there first, and an update follows.
        except (IllegalAction, InvalidRequest) as error:
            error.add_note(f"The bot chose {wire(move)} with the dice {state.table.dice}.")
            raise

    async def _adopt(self, login: Login) -> Login:
        await self.use_token(login.token)
        self._account_id = login.account.id
        return login
