"""Bring a match from the database into memory, at a cost that holds up no other."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from dicehall.checkpoints import checkpoint
from dicehall.core import Core
from dicehall.core.work import Requester
from dicehall.matches import final_state, queries
from dicehall.matches.model import Change, Match

PAGE = 200
"""The most changes that are read and replayed at once."""

# Whoever else wants the match waits for its replay, so that is no one caller's to delay or stop.
_REPLAYS = Requester("replays")


class _Begun(NamedTuple):
    match: Match
    page: list[queries.Stored]


async def load(core: Core, match_id: str, known: Match | None) -> Change:
    """The match as it stands, with the events that `known`, if there is one, had not seen."""
    match, page = await core.db.read(partial(_begin, match_id, known))
    change = Change(match, [])
    while len(page) == PAGE:
        change = await core.work.compute(partial(_follow, change, page), _REPLAYS)
        # The set-up again too: a seat may have been taken since the last page was read.
        latest, page = await core.db.read(partial(_begin, match_id, change.match))
        change = Change(latest, change.events if known else [])
    change = _follow(change, page)
    if known is None and change.match.ended and not match.ended:
        core.jobs.spawn(core.db.write(partial(final_state.renew, change.match)))
    return change if known else Change(change.match, [])


def _begin(match_id: str, known: Match | None, conn: Connection) -> _Begun:
    setup = queries.read_setup(conn, match_id)
    if known is None and (ended := final_state.read(conn, setup)):
        return _Begun(ended, [])
    match = Match.blank(setup) if known is None else replace(known, setup=setup)
    return _Begun(match, queries.read_page(conn, match_id, match.seq, PAGE))


def _follow(change: Change, page: list[queries.Stored]) -> Change:
    match, news = change.match, list(change.events)
    for at, events in page:
        checkpoint()
        match = match.after_all(events, at)
        news += events
    return Change(match, news)
