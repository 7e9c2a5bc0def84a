"""Verifiable dice: every die follows from a committed secret and the seat's own salt."""

import hashlib
import hmac
from typing import NamedTuple

from dicehall.games.base import Dice

# 252 is the largest multiple of 6 in a byte: skipping the rest keeps the faces even.
_FACES = bytes(byte % 6 + 1 for byte in range(256))
_SKIPPED = bytes(range(252, 256))


def commit(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def draw(secret: bytes, seat: int, salt: str, n: int, count: int) -> Dice:
    """The first `count` dice of a seat's roll number `n`."""
    faces = b""
    block = 0
    while len(faces) < count:
        digest = hmac.digest(secret, f"{seat}:{salt}:{n}:{block}".encode(), "sha256")
        faces += digest.translate(_FACES, _SKIPPED)
        block += 1
    return tuple(faces[:count])


class Streams(NamedTuple):
    """Where each seat's stream of dice stands."""

    rolls: tuple[int, ...]
    salts: tuple[str | None, ...]
    first_salt: str = ""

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
        rolls, salts, first_salt = self
        rolls = (*rolls[:seat], rolls[seat] + 1, *rolls[seat + 1 :])
        if salt is None:
            return Streams(rolls, salts, first_salt)
        return Streams(rolls, (*salts[:seat], salt, *salts[seat + 1 :]), first_salt or salt)
