"""Rate limits, shared between nodes through the bus's server when there is one."""

import math
import time

import limits
from limits import RateLimitItem

from dicehall.bus import Bus
from dicehall.core.jobs import Jobs
from dicehall.errors import RateLimited
from dicehall.settings import Settings

_LEASES_PER_WINDOW = 500


class Limits:
    """Each `rate_NAME` setting is a limit called NAME; each `max_NAME`, a cap."""

    def __init__(self, settings: Settings, bus: Bus, jobs: Jobs) -> None:
        self.enabled = not settings.no_rate_limits
        self._rates = {
            name.removeprefix("rate_"): sorted(limits.parse_many(value), key=_window_seconds)
            for name, value in settings
            if name.startswith("rate_")
        }
        """The shortest window comes first, so that a refused burst uses up no longer one."""
        (self.socket_messages,) = self._rates["socket_messages"]
        """Each socket counts its own messages against this."""
        self.rates = {name: rates[0] for name, rates in self._rates.items()}
        """Each limit's rate over its shortest window."""
        self._leases = {
            name: max(1, min(rate.amount for rate in rates) // _LEASES_PER_WINDOW)
            for name, rates in self._rates.items()
        }
        self._settings = settings
        self._bus = bus
        self._windows: dict[tuple[str, str, int, int], tuple[float, int]] = {}
        self._leased: dict[tuple[str, str], int] = {}
        jobs.every(30, self._forget)

    async def hit(self, name: str, who: str) -> None:
        """Count one use, or raise `RateLimited`.

        A generous limit is drawn on in small leases, so that most uses cost no round trip.
        """
        if self.hit_at_once(name, who):
            return
        lease = self._leases[name]
        for rate in self._rates[name]:
            _check(name, rate, await self._draw(rate, name, who, lease))
        self._lease(name, who)

    def hit_at_once(self, name: str, who: str) -> bool:
        """`hit`, unless that needs the bus's server. Then it counts nothing, and gives False."""
        if not self.enabled:
            return True
        key = name, who
        if leased := self._leased.get(key):
            self._leased[key] = leased - 1
            return True
        if self._bus.joins_nodes and self._bus.healthy:
            return False
        for rate in self._rates[name]:
            _check(name, rate, self._draw_here(rate, name, who, self._leases[name]))
        self._lease(name, who)
        return True

    def _lease(self, name: str, who: str) -> None:
        if spare := self._leases[name] - 1:
            self._leased[name, who] = self._leased.get((name, who), 0) + spare

    def check_cap(self, name: str, held: int) -> None:
        """Raise `RateLimited` unless there is room for one more than `held`."""
        cap = getattr(self._settings, f"max_{name}")
        if self.enabled and held >= cap:
            what = name.replace("_", " ")
            raise RateLimited(f"The cap on {what} is {cap}. End one before you add another.", 30)

    async def _draw(self, rate: RateLimitItem, name: str, who: str, cost: int) -> int:
        """0 if the limit has room, and otherwise the seconds until it does."""
        wait = await self._bus.count(rate, name, who, cost)
        return self._draw_here(rate, name, who, cost) if wait is None else wait

    def _draw_here(self, rate: RateLimitItem, name: str, who: str, cost: int) -> int:
        # Not the library's memory store, which scans every key a hundred times a second.
        now, seconds = time.monotonic(), rate.get_expiry()
        key = name, who, rate.amount, seconds
        ends, used = self._windows.get(key, (now, 0))
        if ends <= now:
            ends, used = now + seconds, 0
        self._windows[key] = ends, used + cost
        return 0 if used + cost <= rate.amount else math.ceil(ends - now)

    async def _forget(self) -> None:
        now = time.monotonic()
        self._leased.clear()
        self._windows = {key: window for key, window in self._windows.items() if window[0] > now}


def _check(name: str, rate: RateLimitItem, wait: int) -> None:
    if wait:
        what = name.replace("_", " ")
        raise RateLimited(f"Too many {what}: the limit is {rate}. Try again in {wait} s.", wait)


def _window_seconds(rate: RateLimitItem) -> int:
    return rate.get_expiry()
