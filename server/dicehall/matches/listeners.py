"""Who listens for each lifecycle event. Features subscribe here while the node is being built."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Connection

from dicehall.core.outbox import ASYNC_SECONDS, Outbox
from dicehall.matches.lifecycle import LifecycleEvent, Transition, events_between
from dicehall.matches.model import Change, Match
from dicehall.storage import after_commit
from dicehall.storage.database import Work

E = TypeVar("E", bound=LifecycleEvent)

Wants = Callable[[Match], bool]
"""Whether a listener cares about a match, as the change leaves it. It is asked on the path of a
move, so it must be quick and read nothing from the database."""


def _every_match(_: Match) -> bool:
    return True


class _Listener(NamedTuple):
    wants: Wants
    hear: Callable[[Connection, Any, Match], object]


class Listeners:
    """A durable listener's `name` is stored with the events that wait for it. Never change one."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._by_kind: dict[type[LifecycleEvent], list[_Listener]] = {}

    def in_transaction(
        self,
        kind: type[E],
        listener: Callable[[Connection, E, Match], object],
        wants: Wants = _every_match,
    ) -> None:
        """Atomic with the change. Other moves wait for it, and if it fails so does the change."""
        self._by_kind.setdefault(kind, []).append(_Listener(wants, listener))

    def after_commit(
        self, kind: type[E], listener: Callable[[E, Match], object], wants: Wants = _every_match
    ) -> None:
        """On the loop of the node that made the change. A crash loses it, so it suits hints."""

        def defer(conn: Connection, event: E, match: Match) -> None:
            after_commit(conn, partial(listener, event, match))

        self.in_transaction(kind, defer, wants)

    def durable(
        self,
        kind: type[E],
        name: str,
        listener: Callable[[Connection, E], object],
        wants: Wants = _every_match,
    ) -> None:
        """Exactly once, soon after the change, in a transaction of its own on any node."""
        parse = TypeAdapter(kind).validate_json
        self._outbox.consume(name, lambda conn, body: listener(conn, parse(body)))
        self._store_for(kind, name, wants)

    def durable_async(
        self,
        kind: type[E],
        name: str,
        listener: Callable[[E, str], Awaitable[object]],
        wants: Wants = _every_match,
        seconds: float = ASYNC_SECONDS,
    ) -> None:
        """At least once, outside any transaction. It also gets an id by which to spot a repeat."""
        parse = TypeAdapter(kind).validate_json
        self._outbox.consume_async(name, lambda body, id_: listener(parse(body), id_), seconds)
        self._store_for(kind, name, wants)

    def calls_for(
        self, before: Match | None, change: Change, announce: bool = True
    ) -> list[Work[object]]:
        """What the change's transaction must do to publish its events. Mostly nothing."""
        match = change.match
        calls: list[Work[object]] = []
        for kind in events_between(before, match):
            event = None
            for listener in self._by_kind.get(kind, ()):
                if listener.wants(match):
                    event = event or kind.of(Transition(before, change, announce))
                    calls.append(partial(_call, listener, event, match))
        return calls

    def _store_for(self, kind: type[E], name: str, wants: Wants) -> None:
        self.in_transaction(kind, lambda conn, event, _: self._outbox.put(conn, name, event), wants)


def _call(listener: _Listener, event: LifecycleEvent, match: Match, conn: Connection) -> None:
    listener.hear(conn, event, match)
