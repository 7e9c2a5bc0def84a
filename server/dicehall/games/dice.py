"""Verifiable dice: every die follows from a committed secret and, outside a deal, a salt."""

import hashlib
from dataclasses import dataclass
from typing import Final, NamedTuple

from dicehall.games.base import Dice

# 252 is the largest multiple of 6 in a byte: skipping the rest keeps the faces even.
_FACES = bytes(byte % 6 + 1 for byte in range(256))
_SKIPPED = bytes(range(252, 256))
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


def commit(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def draw(secret: bytes, seat: int, salt: str, n: int, count: int) -> Dice:
    """The first `count` dice of a seat's roll number `n`."""
    return _faces(secret, f"{seat}:{salt}:{n}", count)


def draw_dealt(secret: bytes, turn: int, roll: int, count: int) -> Dice:
    """The first `count` dice that a deal gives at this roll of this turn, both counted from 0."""
    return _faces(secret, f"deal:{turn}:{roll}", count)


def hmac_sha256(key: bytes, message: bytes) -> bytes:
    """RFC 2104, for a key of at most 64 bytes.

    `hmac.digest` takes three times as long, and gives up the interpreter's lock on every roll.
    """
    block = key.ljust(64, b"\0")
    inner = hashlib.sha256(block.translate(_INNER_PAD) + message).digest()
    return hashlib.sha256(block.translate(_OUTER_PAD) + inner).digest()


def _faces(secret: bytes, label: str, count: int) -> Dice:
    faces = b""
    block = 0
    while len(faces) < count:
        digest = hmac_sha256(secret, f"{label}:{block}".encode())
        faces += digest.translate(_FACES, _SKIPPED)
        block += 1
    return tuple(faces[:count])


@dataclass(slots=True)
class Streams:
    """Where each seat's stream of dice stands."""

    rolls: Final[tuple[int, ...]]
    salts: Final[tuple[str | None, ...]]
    first_salt: Final[str] = ""

    @classmethod
    def fresh(cls, seats: int) -> "Streams":
        return cls((0,) * seats, (None,) * seats)

    def counts_salt(self, seat: int) -> bool:
        return self.rolls[seat] == 0

    def throw(self, secret: bytes, seat: int, salt: str | None, count: int) -> Dice:
        """The seat's next dice. `salt` is one that counts on this very roll, or None."""
        salt = salt or self.salts[seat] or self.first_salt
        return draw(secret, seat, salt, self.rolls[seat], count)

    def after_roll(self, seat: int, salt: str | None) -> "Streams":
        rolls = list(self.rolls)
        rolls[seat] += 1
        if salt is None:
            return Streams(tuple(rolls), self.salts, self.first_salt)
        salts = (*self.salts[:seat], salt, *self.salts[seat + 1 :])
        return Streams(tuple(rolls), salts, self.first_salt or salt)

    def after_turn(self) -> "Streams":
        return self


class DealStream(NamedTuple):
    """Where the lone player of a deal stands. No earlier choice can change the dice of a turn."""

    rolls: tuple[int] = (0,)
    turn: int = 0
    roll: int = 0

    def counts_salt(self, seat: int) -> bool:
        return False

    def throw(self, secret: bytes, seat: int, salt: str | None, count: int) -> Dice:
        return draw_dealt(secret, self.turn, self.roll, count)

    def after_roll(self, seat: int, salt: str | None) -> "DealStream":
        return DealStream((self.rolls[0] + 1,), self.turn, self.roll + 1)

    def after_turn(self) -> "DealStream":
        return DealStream(self.rolls, self.turn + 1)
