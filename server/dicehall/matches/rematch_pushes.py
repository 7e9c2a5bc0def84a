"""Telling those who follow a match, on any node, that its rematch has changed."""

import orjson

from dicehall.bus import Bus, Message
from dicehall.matches import channels
from dicehall.matches.cache import MatchCache
from dicehall.matches.lifecycle import SeatsOrStatusChanged
from dicehall.matches.listeners import Listeners
from dicehall.matches.model import Match


def push_rematches(listeners: Listeners, bus: Bus, cache: MatchCache) -> None:
    def changed(_: SeatsOrStatusChanged, match: Match) -> None:
        earlier = str(match.setup.rematch_of)
        bus.publish(
            "rematch", {"type": "rematch", "match": earlier}, channels.for_audience(earlier)
        )

    def heard(push: Message) -> None:
        if (cached := cache.peek(push["match"])) is not None:
            cached.audience.announce(orjson.dumps(push))

    listeners.after_commit(SeatsOrStatusChanged, changed, lambda m: m.setup.rematch_of is not None)
    bus.listen("rematch", heard)
