"""Your thirteen recorded games."""

from typing import Literal

from dicehall import roster
from dicehall.api.call import Call
from dicehall.api.routing import Routes
from dicehall.errors import NotFound
from dicehall.game_fields import BoxId
from dicehall.games.base import Json
from dicehall.wire import Answer

routes = Routes("Roster")

_SLOTS = {str(slot): slot for slot in range(roster.SLOTS)}


class RosterSlot(Answer):
    """One slot of a roster."""

    slot: int
    """From 0 to 12."""
    total: int
    """What its game scored."""
    source: Literal["starter", "own"]
    """Whether it holds a starter game or one of yours."""


class Roster(Answer):
    """The games that the computer replays against you."""

    slots: list[RosterSlot]
    """All thirteen."""


class RecordedRoll(Answer):
    """One roll of a recorded turn."""

    hold: list[int]
    """The positions kept from the roll before."""
    dice: list[int]
    """All five dice after the roll."""


class RecordedTurn(Answer):
    """One turn of a recorded game."""

    rolls: list[RecordedRoll]
    """One to three."""
    category: BoxId
    """The box filled."""
    points: int
    """What it scored."""


class Recording(RosterSlot):
    """A slot, with its whole game."""

    turns: list[RecordedTurn]
    """All thirteen."""


@routes.get("/v1/me/roster", "read", Roster)
async def get_roster(call: Call) -> Json:
    """List your roster. A completed game of over 150 replaces the recording that it faced."""
    slots = await call.db.read(lambda conn: roster.all_slots(conn, call.account.id))
    return {"slots": [slot.summary() for slot in slots]}


@routes.get("/v1/me/roster/{slot}", "read", Recording)
async def get_recording(call: Call, slot: str) -> Json:
    """Read one recording, roll by roll."""
    number = _number(slot)
    return (await call.db.read(lambda conn: roster.read_slot(conn, call.account.id, number))).wire()


@routes.delete("/v1/me/roster/{slot}", "play")
async def reset_recording(call: Call, slot: str) -> None:
    """Put a slot's starter game back."""
    number = _number(slot)
    await call.db.write(lambda conn: roster.reset(conn, call.account.id, number))


def _number(slot: str) -> int:
    if slot not in _SLOTS:
        raise NotFound(f"The slots are numbered 0 to {roster.SLOTS - 1}.")
    return _SLOTS[slot]
