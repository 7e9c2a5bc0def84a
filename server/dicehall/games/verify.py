"""Check a record: the commitment, then every event in turn, then the totals."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from dicehall.games import GAMES
from dicehall.games.audit import Audit, CannotCheck, Fault, require
from dicehall.games.dice import commit
from dicehall.games.record import FORMAT, EventHeading, Record, event_readers

__all__ = ["CannotCheck", "Fault", "Verified", "verify"]

M = TypeVar("M", bound=BaseModel)


class Verified(NamedTuple):
    events: int
    dice: int
    """How many dice were derived from the secret."""
    replayed_dice: int
    """How many came from a recording, and could be checked for legality alone."""
    totals: tuple[int, ...]
    deal: str | None = None
    """The deal that the match is an attempt at."""


def verify(
    document: Any, commitment: str | None = None, salts: Mapping[int, str] | None = None
) -> Verified:
    """Raises `Fault` at the first thing that is wrong, or `CannotCheck`.

    `commitment` and `salts` are what a player kept from play. Without them, this shows only that
    the record agrees with itself.
    """
    record = _read(document)
    salts = salts or {}
    for seat in salts:
        if not 0 <= seat < len(record.seats):
            raise CannotCheck(f"a salt was given for seat {seat}, and the match has no such seat")
    require(
        commitment in (None, record.commitment),
        f"the commitment is {record.commitment}, not the {commitment} that you kept",
    )
    secret = None if record.secret is None else bytes.fromhex(record.secret)
    require(
        secret is None or commit(secret) == record.commitment,
        "the secret does not match the commitment",
    )

    game = GAMES[record.game]
    require(record.kind in (None, game.kind), f"{game.name} is a game of the kind {game.kind}")
    audit = Audit(game, _parsed(game.options, record.options, "options"), record, secret, salts)
    for seq, raw in enumerate(record.events, 1):
        event = _parsed(EventHeading, raw, f"event {seq}")
        reader = event_readers().get(event.type)
        try:
            require(
                event.seq == seq, f"its seq is {event.seq}: an event is missing or out of place"
            )
            if reader is None:
                raise CannotCheck(f"event {seq} is of a type that this version does not know")
            audit.take(_parsed(reader, raw, "it").model_dump(exclude_none=True))
        except Fault as fault:
            raise Fault(f"event {seq} ({event.type[:20]}): {fault}") from None
    audit.conclude()
    deal = record.events[0].get("deal")
    if secret is None:
        when = "its deal closes" if deal else "the match ends"
        raise CannotCheck(f"the record has no secret, which is published when {when}")
    return Verified(len(record.events), audit.dice, audit.replayed_dice, audit.state.totals, deal)


def _read(document: Any) -> Record:
    if not isinstance(document, dict) or not {"format", "events"} <= document.keys():
        raise CannotCheck("this is not a match record: get one from /v1/matches/ID/record")
    if document["format"] != FORMAT:
        raise CannotCheck(f"this version reads records of format {FORMAT}, and this one is not")
    if document.get("game") not in list(GAMES):
        raise CannotCheck("this version does not know the record's game")
    return _parsed(Record, document, "the record")


def _parsed(model: type[M], raw: Any, what: str) -> M:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise Fault(f"{what} is malformed: {place}: {first['msg']}") from None
