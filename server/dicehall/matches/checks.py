"""The check, once a second, for changes to followed matches whose hints were lost."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from dicehall import metrics
from dicehall.core import Core
from dicehall.matches import queries
from dicehall.matches.cached import CachedMatch

SAMPLE = 50
"""With no sign of a loss, so many are read each time, in turn. That finds a loss with no sign."""
_AT_ONCE = 500


class Checks:
    def __init__(
        self, core: Core, followed: dict[str, CachedMatch], behind: Callable[[CachedMatch], None]
    ) -> None:
        self._core = core
        self._followed = followed
        self._behind = behind
        self.in_doubt = False
        """Whether the next run must read every match."""

    async def run(self) -> None:
        heard = await self._core.peers.all_heard()
        everything, self.in_doubt = self.in_doubt or not heard, False
        ids = list(self._followed if everything else islice(self._followed, SAMPLE))
        for match_id in ids:
            self._followed[match_id] = self._followed.pop(match_id)  # to the back of the line
        try:
            for start in range(0, len(ids), _AT_ONCE):
                await self._compare(ids[start : start + _AT_ONCE])
        except BaseException:
            self.in_doubt |= everything
            raise

    async def _compare(self, ids: list[str]) -> None:
        heads = await self._core.db.read(partial(queries.read_heads, match_ids=ids))
        metrics.MATCHES_CHECKED.inc(len(ids))
        for match_id, revision, last_change in heads:
            cached = self._followed.get(match_id)
            if cached is not None and cached.is_behind(revision, last_change):
                self._behind(cached)
