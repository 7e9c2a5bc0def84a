"""Notices as sentences, for the inbox, for pushes and for chat rooms.

A stored notice holds only ids. Names are put in when it is read, so that none outlives its account.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, func, select

from dicehall.games import GAMES
from dicehall.games.base import Json
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.matches import seats
from dicehall.storage.tables.tournaments import tournaments

Quote = Callable[[str], str]
"""Makes a name that a user chose safe for the place where the sentence will be shown."""


class Kind(NamedTuple):
    label: str
    """What its switch is called."""
    sentence: str
    link: str = "/m/{match}"


_EVENT = "/t/{tournament}"
_SETTINGS = "/inbox/settings"

KINDS = {
    "your_turn": Kind("It is your turn", "It is your turn in your {match}."),
    "deadline_near": Kind("Your time is running out", "Your time is running out in your {match}."),
    "match_ready": Kind("A match is ready", "Your {match} is ready."),
    "match_ended": Kind("A match has ended", "Your {match} has ended.{outcome}"),
    "match_expired": Kind("A match has expired", "Your {match} expired before it began."),
    "invited": Kind("You are invited to a match", "You are invited to a {match}."),
    "rematch_offered": Kind("You are offered a rematch", "You are offered another {match}."),
    "invitation_declined": Kind(
        "An invitation is declined", "The invitation to your {match} was declined."
    ),
    "invitation_cancelled": Kind(
        "An invitation is withdrawn", "Your invitation to a {match} was withdrawn."
    ),
    "queue_dropped": Kind("Your search has ended", "Your search for an opponent has ended.", "/"),
    "tournament_invited": Kind(
        "You are invited to a tournament", "You are invited to {tournament}.", _EVENT
    ),
    "tournament_starting": Kind(
        "A tournament is about to start", "The start of {tournament} is near.", _EVENT
    ),
    "tournament_cancelled": Kind(
        "A tournament is cancelled", "The tournament {tournament} was cancelled.", _EVENT
    ),
    "withdrawn": Kind(
        "You are withdrawn from a tournament",
        "You were withdrawn from {tournament} for not turning up.",
        _EVENT,
    ),
    "result_reported": Kind(
        "A result needs your word",
        "The result of your table in {tournament} has been reported. Please confirm it.",
        _EVENT,
    ),
    "result_disputed": Kind(
        "A result is disputed",
        "The players at a table in {tournament} disagree about their result.",
        f"{_EVENT}/console/rounds",
    ),
    "bye_requested": Kind(
        "A player asks for a bye",
        "A player has asked to sit out a round of {tournament}.",
        f"{_EVENT}/console/entries",
    ),
    "webhook_switched_off": Kind(
        "A webhook is switched off",
        "A webhook of yours{for_tournament} was switched off. Its page says why.",
        _SETTINGS,
    ),
    "push_switched_off": Kind(
        "A device cannot be reached",
        "One of your devices could not be reached, so notices to it have stopped.",
        _SETTINGS,
    ),
}

_UNKNOWN = Kind("", "There is news for you.", "/")
_OUTCOMES = {"win": " You won.", "loss": " You lost.", "draw": " It was a draw."}


class Words(NamedTuple):
    text: str
    link: str
    """The page that it is about, as a path within the hall."""


def in_words(
    conn: Connection, account_id: str, notices: Sequence[Json], quote: Quote = str
) -> list[Words]:
    """Each of this account's notices as a sentence."""
    played = _matches(conn, account_id, _ids(notices, "match"), quote)
    events = tournament_names(conn, _ids(notices, "tournament"))
    found = []
    for notice in notices:
        kind = KINDS.get(notice["kind"], _UNKNOWN)
        event = events.get(notice.get("tournament", ""))
        text = kind.sentence.format(
            match=played.get(notice.get("match", ""), "match"),
            tournament=quote(event) if event else "a tournament",
            for_tournament=f" for {quote(event)}" if event else "",
            outcome=_OUTCOMES.get(notice.get("outcome", ""), ""),
        )
        link = kind.link
        if event and notice["kind"] == "webhook_switched_off":
            link = f"{_EVENT}/console/webhooks"
        found.append(Words(text, link.format_map(notice)))
    return found


def tournament_names(conn: Connection, ids: set[str]) -> dict[str, str]:
    query = select(tournaments.c.id, tournaments.c.settings).where(tournaments.c.id.in_(ids))
    return {row.id: orjson.loads(row.settings)["name"] for row in conn.execute(query)}


def listed(names: Sequence[str]) -> str:
    """`Ada, Bo and Cy`."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _ids(notices: Sequence[Json], field: str) -> set[str]:
    return {notice[field] for notice in notices if field in notice}


def _matches(conn: Connection, account_id: str, ids: set[str], quote: Quote) -> dict[str, str]:
    """Each match as its game and its other players, such as `Farkle match with Bo`."""
    name = func.coalesce(seats.c.label, accounts.c.name).label("name")
    query = select(seats.c.match_id, seats.c.game, seats.c.account_id, name)
    query = query.outerjoin_from(seats, accounts).where(seats.c.match_id.in_(ids))
    games: dict[str, str] = {}
    others: dict[str, list[str]] = {}
    for row in conn.execute(query.order_by(seats.c.match_id, seats.c.seat)):
        games[row.match_id] = f"{GAMES[row.game].name} match"
        if row.name and row.account_id != account_id:
            others.setdefault(row.match_id, []).append(quote(row.name))
    return games | {match: f"{games[match]} with {listed(who)}" for match, who in others.items()}
