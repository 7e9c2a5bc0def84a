"""Keeping those who watch the lobby up to date."""

from collections.abc import Callable

from dicehall.core import Core
from dicehall.errors import NotFound
from dicehall.games.base import Json
from dicehall.lobby import listing
from dicehall.lobby.queue import Queue
from dicehall.matches import Match, Matches
from dicehall.matches.lifecycle import SeatsOrStatusChanged
from dicehall.notices import Notices

TOPIC = "lobby"


class Lobby:
    def __init__(
        self, core: Core, matches: Matches, notices: Notices, is_connected: Callable[[str], bool]
    ) -> None:
        self._core = core
        self.queue = Queue(core, matches, notices, is_connected)
        core.topics.offer(TOPIC, _check_access)
        matches.listeners.after_commit(SeatsOrStatusChanged, self._match_changed, wants=_is_public)

    async def account_changed(self, account_id: str) -> None:
        """Show a new name, or take a banned account's open matches down. Every node does this."""
        if self._core.topics.watched(TOPIC):
            found = await self._core.db.read(lambda conn: listing.of_account(conn, account_id))
            for match_id, summary in found.items():
                self._core.topics.push_here(TOPIC, _push(match_id, summary))

    def _match_changed(self, event: SeatsOrStatusChanged, match: Match) -> None:
        self._core.topics.publish(TOPIC, _push(event.match, listing.summary(match)))


def _is_public(match: Match) -> bool:
    return match.setup.visibility == "public"


async def _check_access(which: str, _account_id: str | None) -> None:
    if which:
        raise NotFound(f"There is one lobby. Its topic is `{TOPIC}`.")


def _push(match_id: str, summary: Json | None) -> Json:
    return {"type": "lobby", "match": match_id, "summary": summary}
