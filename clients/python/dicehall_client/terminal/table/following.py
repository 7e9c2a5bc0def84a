"""Keeping a table up to date with its match: moves, clock, presence and chat."""

import asyncio
from contextlib import suppress

from rich.text import Text
from textual.app import ComposeResult

from dicehall_client import words
from dicehall_client.errors import DicehallError
from dicehall_client.models.matches import State
from dicehall_client.models.pushes import (
    Chat,
    ChatRemoved,
    Connection,
    Presence,
    RematchChange,
    Update,
)
from dicehall_client.terminal.page import BLUE, RED, Page, cell
from dicehall_client.terminal.session import Session
from dicehall_client.terminal.table.board import Board
from dicehall_client.terminal.table.kinds import board_for
from dicehall_client.terminal.table.view import TableView
from dicehall_client.text import printable

_MOST_UPDATES_BEHIND = 60
_HURRY_SECONDS = 10
_BELL_AFTER_SECONDS = 15


class FollowingPage(Page):
    AUTO_FOCUS = ""

    def __init__(self, session: Session, match: str) -> None:
        super().__init__(session)
        self.match = match
        self.view = TableView()
        self.board: Board | None = None
        self.commitment = ""
        """As first seen: a later copy would prove nothing about the dice."""
        self.speakers: dict[str, str] = {}
        self._latest: State | None = None
        self._spectators = 0
        self._presence_pushes = 0
        self._heard: dict[int | str, Text] = {}
        self._last_turn_at = session.now()

    def body(self) -> ComposeResult:
        yield self.view

    def on_mount(self) -> None:
        self.attempt(self._follow)
        self.set_interval(0.5, self._tick)

    def on_resize(self) -> None:
        self.draw()

    def ended(self) -> None:
        """Called once, when the match is seen to be over."""

    async def read_rematch(self) -> None:
        """Called whenever the match's rematch may have changed."""

    def draw(self) -> None:
        if self.board is not None:
            state = self.board.scene.state
            progress = self.board.progress() if state.status == "playing" else ""
            self.heading = " · ".join(filter(None, [words.terms(self.board.game, state), progress]))
            self.view.draw(self.board)
            self.show_bar()

    def corner(self) -> Text:
        corner = Text()
        if self.board is not None and self.board.scene.seat is None:
            corner.append("spectating  ")
        if self._spectators:
            corner.append(f"{self._spectators} watching")
        if self._latest is not None and self._latest.deadline is not None:
            left = (self._latest.deadline - self.session.now()).total_seconds()
            style = f"bold black on {RED}" if left < _HURRY_SECONDS else "bold reverse"
            corner.append("  ").append(f" {words.span(left)} ", style)
        return corner

    def _tick(self) -> None:
        if self._latest is not None and self._latest.deadline is not None:
            self.show_bar()

    async def _make_board(self, state: State) -> Board:
        if self.session.game(state.game).kind is None:  # The server may have gained a game.
            await self.session.load_games()
        game = self.session.game(state.game)
        try:
            return board_for(game)(game, state, self.session.me.id)
        except DicehallError:
            self.action_back()
            raise

    async def _follow(self) -> None:
        state = await self.client.matches.get(self.match)
        board = await self._make_board(state)
        self.view.rules = await self.client.games.rules(state.game, state.options)
        self.view.link = await self.client.link(self.match)
        history = await self.client.matches.events(self.match, max(0, state.seq - 80))
        for number, event in enumerate(history):
            if event.seq <= state.seq:
                line = board.scene.play(event)
                # The first event may speak of dice from before the history starts.
                self.view.story.add(line if number else None)
        board.scene.settle(state)
        self.board, self._latest, self.commitment = board, state, state.commitment
        self.draw()
        if state.over:
            self.ended()
        updates: asyncio.Queue[Update] = asyncio.Queue()
        self.attempt(lambda: self._show(board, updates))
        async with self.client.follow(self.match, after=state.seq) as feed:
            async for push in feed:
                if isinstance(push, Update):
                    self._latest = push.state
                    updates.put_nowait(push)
                elif isinstance(push, RematchChange) or (isinstance(push, Connection) and push.up):
                    self.attempt(self._catch_up, "company")
                elif isinstance(push, Presence):
                    self._presence_pushes += 1
                    self._see(push)
                elif isinstance(push, Chat):
                    self.hear(push)
                elif isinstance(push, ChatRemoved) and push.chat_id in self._heard:
                    self.view.story.take_back(self._heard[push.chat_id])

    async def _show(self, board: Board, updates: asyncio.Queue[Update]) -> None:
        scene = board.scene
        while True:
            update = await updates.get()
            was_over, was_mine = scene.state.over, scene.my_move
            pace = self.session.pace if updates.qsize() < _MOST_UPDATES_BEHIND else 0
            await self.view.play_out(board, update, pace)
            if pace or updates.empty():
                self.draw()
            if scene.my_move or was_mine:
                waited = (self.session.now() - self._last_turn_at).total_seconds()
                if not was_mine and waited > _BELL_AFTER_SECONDS:
                    self.app.bell()
                self._last_turn_at = self.session.now()
            if scene.state.over and not was_over:
                self.attempt(self._catch_up, "company")  # The spectators' chat is open now.
                self.ended()

    async def _catch_up(self) -> None:
        with suppress(DicehallError):  # The match can go on without any of these.
            for line in await self.client.matches.chat(self.match):
                self.hear(line)
            pushes = self._presence_pushes
            presence = await self.client.matches.presence(self.match)
            if pushes == self._presence_pushes:  # Otherwise a push is newer than this reading.
                self._see(presence)
            if self.board is not None and self.board.scene.state.over:
                await self.read_rematch()

    def _see(self, presence: Presence) -> None:
        assert self.board is not None
        self.board.scene.present, self._spectators = presence.present, presence.spectators
        self.draw()

    def hear(self, line: Chat) -> None:
        if line.chat_id in self._heard:
            return
        name = cell(line.name or "(no name)", 20, f"bold {BLUE}")
        name.rstrip()
        if line.account_id is not None:
            self.speakers[line.account_id] = line.name or ""
        role = " (watching)" if line.seat is None else ""
        shown = Text.assemble(name, (f"{role}: {printable(line.text)}", BLUE))
        self._heard[line.chat_id] = shown
        self.view.story.add(shown)
        self.draw()
