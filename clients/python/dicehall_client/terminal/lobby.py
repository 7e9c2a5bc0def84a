"""The live lobby, and waiting in the queue."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from dicehall_client import words
from dicehall_client.errors import DicehallError
from dicehall_client.models.accounts import Account
from dicehall_client.models.base import Json
from dicehall_client.models.games import Game
from dicehall_client.models.matches import Summary
from dicehall_client.models.pushes import Connection, LobbyChange
from dicehall_client.terminal.forms import Form
from dicehall_client.terminal.page import GREY, Menu, OpenMatch, Page, Row, caption, cell, key_line
from dicehall_client.terminal.session import Session

_MOST_LISTED = 100
_PARTING_SECONDS = 5
_BOTS_READ_SECONDS = 15


class Lobby(Menu):
    heading = "Lobby"
    keys = (("enter", "Join or watch"), ("esc", "Back"))

    def __init__(self, session: Session, challenge: Callable[[Menu, Account], Form]) -> None:
        super().__init__(session)
        self._challenge = challenge
        self._listed: dict[str, Summary] = {}
        self._bots: list[Account] = []

    def reload(self) -> None:
        self.attempt(self._follow, "lobby")
        self.attempt(self._follow_bots, "bots")

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "lobby")
        self.workers.cancel_group(self, "bots")

    async def _follow_bots(self) -> None:
        while True:
            with suppress(DicehallError):  # The status bar tells of an outage.
                online = await self.client.lobby.bots(limit=_MOST_LISTED)
                if (
                    others := [bot for bot in online if bot.id != self.session.me.id]
                ) != self._bots:
                    self._bots = others
                    self.show(self._sections())
            await asyncio.sleep(_BOTS_READ_SECONDS)

    async def _follow(self) -> None:
        async with self.client.lobby.watch() as feed:
            async for push in feed:
                if isinstance(push, Connection) and push.up:
                    self._listed = {
                        match.id: match
                        for status in ("waiting", "playing")
                        for match in await self.client.lobby.matches(status, limit=_MOST_LISTED)
                    }
                elif isinstance(push, LobbyChange) and push.summary is not None:
                    self._listed[push.match] = push.summary
                elif isinstance(push, LobbyChange):
                    self._listed.pop(push.match, None)
                if not feed.backlog:
                    self.show(self._sections())

    def _sections(self) -> list[Row]:
        matches = self._listed.values()
        bots = [Row(), caption("Bots online, to challenge"), *map(self._bot_row, self._bots)]
        waiting = [self._row(match) for match in matches if match.status == "waiting"]
        playing = [self._row(match) for match in matches if match.status == "playing"]
        return [
            caption("Waiting for players"),
            *(
                waiting[:_MOST_LISTED]
                or [caption("  None just now. New ones appear by themselves.")]
            ),
            Row(),
            caption("To watch"),
            *(playing[:_MOST_LISTED] or [caption("  None just now.")]),
            *(bots if self._bots else []),
        ]

    def _bot_row(self, bot: Account) -> Row:
        text = Text.assemble("  ", cell(bot.name or "", 40))
        return Row(text, self.go(lambda _: self._challenge(self, bot)), bot.id)

    def _row(self, match: Summary) -> Row:
        names = " v ".join(map(words.seat_name, match.seats))
        game = self.session.game(match.game)
        facts = [words.terms(game, match), words.unusual_rules(game, match.options)]
        if match.status == "waiting":
            facts.append(words.starter(match))
        terms = " · ".join(filter(None, facts))
        text = Text.assemble("  ", cell(names, 29), " ", cell(terms, 43, GREY))
        return Row(text, self.table(match.id, join=match.status == "waiting"), match.id)


class Queue(Page):
    heading = "Find an opponent"

    def __init__(self, session: Session, game: Game, options: Json, rated: bool) -> None:
        super().__init__(session)
        self._game, self._options, self._rated = game, options, rated
        self._in_queue = True
        self._since = time.monotonic()
        self._text = Static(classes="centre")

    def body(self) -> ComposeResult:
        self.key_help.update(key_line(("esc", "Stop looking")))
        yield self._text

    def on_mount(self) -> None:
        self._tick()
        self.set_interval(1, self._tick)
        self.attempt(self._search, "queue")

    async def on_unmount(self) -> None:
        """Whoever quits, or goes to another table, must not be paired in their absence."""
        if self._in_queue:
            with suppress(DicehallError, TimeoutError):
                await asyncio.wait_for(self.client.queue.leave(), _PARTING_SECONDS)

    def _tick(self) -> None:
        kind = "a rated" if self._rated else "an unrated"
        self._text.update(
            Text.assemble(
                (f"Looking for {kind} match of {words.game_name(self._game)}\n\n", "bold"),
                f"{words.span(time.monotonic() - self._since)}\n\n",
                ("The longer you wait, the wider the range of ratings.", GREY),
            )
        )

    async def _search(self) -> None:
        try:
            if unfinished := (await self.client.queue.status()).match:
                self.tell("Finish this match from the queue before you look for another.")
            match = unfinished or await self.client.queue.find(
                self._game.id, options=self._options, rated=self._rated
            )
        except DicehallError:
            super().action_back()
            raise
        self._in_queue = False
        self.app.bell()
        self.post_message(OpenMatch(match))

    def action_back(self) -> None:
        self.attempt(self._leave, "queue")

    async def _leave(self) -> None:
        match = None
        try:
            match = (await self.client.queue.leave()).match
            self._in_queue = False
        finally:
            if match is None:
                super().action_back()
        if match is not None:
            self.tell("Too late to leave: your opponent is here.")
            self.post_message(OpenMatch(match))
