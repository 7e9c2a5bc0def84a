"""Who is at a table on the other nodes. A node knows that only of the matches that it uses.

It asks when it begins to use one, and is told of each change from then on.
"""

import asyncio
import math
from collections.abc import Collection
from typing import NamedTuple

from dicehall.bus import Message
from dicehall.core import Core
from dicehall.matches import channels

_ROUND = 20
"""Ticks. After a loss, every table is asked about again within so many."""
_SAMPLE = 1
"""With no sign of a loss, so many tables are asked about on each tick, in turn."""


class Report(NamedTuple):
    """One node's view of one table."""

    seated: list[str]
    spectators: int
    version: int = 0
    """It rises with each of that node's reports, which may overtake each other."""


class PresenceElsewhere:
    def __init__(self, core: Core) -> None:
        self._bus = core.bus
        self._jobs = core.jobs
        self._tables: dict[str, dict[str, Report]] = {}
        self._learning: dict[str, asyncio.Task[object]] = {}
        self.changed: set[str] = set()
        """Matches whose reports have changed, for `Presence` to push."""
        self._reporters: set[str] = set()
        self._doubts = 0
        self._unanswered = False
        self._to_ask: list[str] = []
        self._pace = _SAMPLE
        self._ticks = 0
        core.bus.listen("presence", self._note)

    def reports(self, match_id: str) -> list[Report]:
        """A copy, so a transaction may ask from its own thread."""
        return list(self._tables.get(match_id, {}).copy().values())

    def follow(self, match_id: str) -> None:
        if match_id not in self._tables:
            self._tables[match_id] = {}
            self._bus.follow(channels.for_presence(match_id))
            if (learning := self._jobs.spawn(self._learn(match_id))) is not None:
                self._learning[match_id] = learning

    async def known(self, match_id: str) -> None:
        """Wait until the other nodes have answered about a followed match, or had their time."""
        if (learning := self._learning.get(match_id)) is not None:
            await asyncio.wait([learning])

    def unfollow(self, match_id: str) -> None:
        if self._tables.pop(match_id, None) is not None:
            self._bus.unfollow(channels.for_presence(match_id))

    def tick(self) -> None:
        """Mend what the bus may have lost."""
        if self._ticks % _ROUND == 0:
            self._forget({node for node in self._reporters if not self._bus.knows(node)})
            doubted = self._unanswered or self._doubts != self._bus.doubts
            self._doubts, self._unanswered = self._bus.doubts, False
            if doubted or not self._to_ask:
                self._to_ask = list(self._tables)
                self._pace = max(_SAMPLE, math.ceil(len(self._tables) / _ROUND) if doubted else 0)
        self._ticks += 1
        for _ in range(min(self._pace, len(self._to_ask))):
            self._jobs.spawn(self.ask(self._to_ask.pop()))

    async def _learn(self, match_id: str) -> None:
        try:
            await self._bus.in_effect(channels.for_presence(match_id))
            await self.ask(match_id)
        finally:
            if self._learning.get(match_id) is asyncio.current_task():
                del self._learning[match_id]

    async def ask(self, match_id: str) -> bool:
        """Renew what is known of a followed match. False if some node may not have answered."""
        if (reports := self._tables.get(match_id)) is None:
            return False
        before = dict(reports)
        question = {"match": match_id}
        answers = await self._bus.ask("presence", question, channels.for_audience(match_id))
        for answer in answers.messages:
            self._note(answer)
        if not answers.complete:
            self._unanswered = True
            return False
        for node, report in before.items():
            if reports.get(node) is report:  # that node has no audience there any more
                self._drop(match_id, reports, node)
        return True

    def _note(self, message: Message) -> None:
        if (reports := self._tables.get(message["match"])) is None:
            return
        node, report = message["node"], Report(*message["report"])
        before = reports.get(node, Report([], 0))
        if report.version > before.version:
            reports[node] = report
            self._reporters.add(node)
            if report[:2] != before[:2]:
                self.changed.add(message["match"])

    def _forget(self, nodes: Collection[str]) -> None:
        for node in nodes:
            self._reporters.remove(node)
            for match_id, reports in self._tables.items():
                self._drop(match_id, reports, node)

    def _drop(self, match_id: str, reports: dict[str, Report], node: str) -> None:
        if (report := reports.pop(node, None)) and (report.seated or report.spectators):
            self.changed.add(match_id)
