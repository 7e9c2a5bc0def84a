"""Numbered beats, which every node sends through every shard, so that a loss shows.

Times are those of this node's monotonic clock, so the nodes' clocks need not agree.
"""

import time
from collections.abc import Callable, Collection
from typing import NamedTuple

BEAT_SECONDS = 0.5
SILENT_SECONDS = 3 * BEAT_SECONDS
FORGOTTEN_SECONDS = 15.0


class _Heard(NamedTuple):
    number: int
    at: float


class Beats:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._now = clock
        self._heard: dict[str, dict[str, _Heard]] = {}
        """By node, and then by channel."""
        self.gaps = 0
        """How often a beat was not the one after the last. A node's first counts too."""

    def note(self, node: str, channel: str, number: int) -> None:
        channels = self._heard.setdefault(node, {})
        if channel not in channels or channels[channel].number != number - 1:
            self.gaps += 1
        channels[channel] = _Heard(number, self._now())

    def hears(self, node: str, channels: Collection[str]) -> bool:
        heard, since = self._heard.get(node, {}), self._now() - SILENT_SECONDS
        return bool(channels) and all(each in heard and heard[each].at > since for each in channels)

    def knows(self, node: str) -> bool:
        return node in self._heard

    def forget_silent(self) -> None:
        since = self._now() - FORGOTTEN_SECONDS
        self._heard = {
            node: channels
            for node, channels in self._heard.items()
            if any(heard.at > since for heard in channels.values())
        }
