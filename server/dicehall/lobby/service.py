"""Keeping those who watch the lobby up to date."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection

from dicehall.core import Core
from dicehall.core.topics import channel_of
from dicehall.errors import NotFound
from dicehall.games.base import Json
from dicehall.lobby import listing
from dicehall.lobby.bots import OnlineBots
from dicehall.lobby.queue import Queue
from dicehall.matches import Match, Matches
from dicehall.matches.blocks import kept_apart
from dicehall.matches.lifecycle import SeatsOrStatusChanged
from dicehall.notices import Notices

TOPIC = "lobby"

_AT_ONCE = 100
_MOST_WAITING = 10_000
"""So many pushes may wait for their players' blocks to be read. Older ones are lost."""


class Lobby:
    def __init__(
        self, core: Core, matches: Matches, notices: Notices, is_connected: Callable[[str], bool]
    ) -> None:
        self._core = core
        self.queue = Queue(core, matches, notices, is_connected)
        self.bots = OnlineBots(core)
        self._unsent: deque[Json] = deque(maxlen=_MOST_WAITING)
        self._sending = False
        core.topics.offer(TOPIC, _check_access)
        core.bus.listen(TOPIC, self._push_here)
        matches.listeners.after_commit(SeatsOrStatusChanged, self._match_changed, wants=_is_public)

    async def account_changed(self, account_id: str) -> None:
        """Show a new name, or follow a ban or a block. Every node does this."""
        if self._core.topics.watched(TOPIC):
            found = await self._core.db.read(lambda conn: listing.of_account(conn, account_id))
            for match_id, summary in found.items():
                self._push_here(_push(match_id, summary))

    def _match_changed(self, event: SeatsOrStatusChanged, match: Match) -> None:
        self._core.bus.publish(TOPIC, _push(event.match, listing.summary(match)), channel_of(TOPIC))

    def _push_here(self, push: Json) -> None:
        if self._core.topics.watched(TOPIC):
            self._unsent.append(push)
            if not self._sending:
                self._sending = True
                self._core.jobs.spawn(self._send())

    async def _send(self) -> None:
        """In order. Whoever is kept apart from a match's players is told that it is not listed."""
        try:
            while pushes := [self._unsent.popleft() for _ in range(len(self._unsent))[:_AT_ONCE]]:
                hidden = await self._core.db.read(partial(_hidden_from, pushes))
                for push, apart in zip(pushes, hidden, strict=True):
                    instead = dict.fromkeys(apart, _push(push["match"], None))
                    self._core.topics.push_each(TOPIC, push, instead)
        finally:
            self._sending = False


def _hidden_from(pushes: Sequence[Json], conn: Connection) -> list[set[str]]:
    tables: list[list[Json]] = [
        push["summary"]["seats"] if push["summary"] else [] for push in pushes
    ]
    players = [{seat["account_id"] for seat in seats if seat.get("account_id")} for seats in tables]
    return [kept_apart(conn, each) - each for each in players]


def _is_public(match: Match) -> bool:
    return match.setup.visibility == "public"


async def _check_access(which: str, _account_id: str | None) -> None:
    if which:
        raise NotFound(f"There is one lobby. Its topic is `{TOPIC}`.")


def _push(match_id: str, summary: Json | None) -> Json:
    return {"type": "lobby", "match": match_id, "summary": summary}
