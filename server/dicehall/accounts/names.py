"""Which names an account may take: none that could pass for another's, or for the hall's words."""

from functools import cache

from disarm import skeleton_key
from sqlalchemy import Connection, func, select

from dicehall.errors import NameTaken
from dicehall.games.strategy import LEVELS
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.moderation import moderation_log
from dicehall.wire import name_key, visible

# What the server and the clients show in place of an account's name.
_RESERVED = (
    "You",
    "Open seat",
    "Deleted account",
    "A deleted account",
    "Unnamed player",
    *(f"{level} bot" for level in LEVELS),
    *(f"Recording {number}" for number in range(1, 100)),
)


def shape_of(name: str) -> str | None:
    """What names that look alike have in common: the skeleton of Unicode's TR39."""
    return skeleton_key(visible(name), digit_policy="tr39") or None


def _shapes(name: str) -> set[str]:
    """A capital I passes for an l, but it also stands for an i, since case is ignored."""
    return {shape for shape in (shape_of(name), shape_of(name.lower())) if shape}


@cache
def _reserved_shapes() -> frozenset[str]:
    return frozenset().union(*map(_shapes, _RESERVED))


def check_free(conn: Connection, name: str, account_id: str) -> None:
    """Raise `NameTaken` unless the account may take this name. It may always keep its own."""
    shape, shapes = shape_of(name), _shapes(name)
    own = select(accounts.c.name_shape).where(accounts.c.id == account_id)
    if shape is None or shape == conn.scalar(own):
        return
    if not shapes.isdisjoint(_reserved_shapes()):
        raise NameTaken("The hall uses that name for something else. Choose another.")
    if conn.dialect.name == "postgresql":  # or two look-alikes could be taken at once
        conn.execute(select(func.pg_advisory_xact_lock(func.hashtext(shape))))
    others = select(accounts.c.name).where(
        accounts.c.id != account_id, accounts.c.name.is_not(None)
    )
    if other := conn.scalar(others.where(accounts.c.name_shape.in_(shapes)).limit(1)):
        if name_key(other) == name_key(name):
            raise taken()
        raise NameTaken("That looks too like the name of someone else. Choose another.")


def check_not_taken_away(conn: Connection, name: str, account_id: str) -> None:
    log = moderation_log.c
    removed = select(log.detail).where(log.account_id == account_id, log.action == "renamed")
    if any(shape_of(old) in _shapes(name) for old in conn.scalars(removed) if old):
        raise NameTaken("A moderator took that name away. Choose another.")


def taken() -> NameTaken:
    return NameTaken("Someone has that name already. Choose another.")
