"""What a heading means, and which row holds the headings."""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from dicehall.checkpoints import checkpoint
from dicehall.tournaments.entry_lists import cells
from dicehall.tournaments.entry_lists import vocabulary as known
from dicehall.tournaments.entry_lists.sheet import Row

Role = Literal["name", "first_name", "infix", "surname", "rating", "seed", "rank", "email", "other"]

HEADER_WITHIN = 30
NAMING = ("name", "first_name", "surname")

_SINGLE: tuple[tuple[Role, frozenset[str]], ...] = (
    ("infix", known.INFIX),
    ("rating", known.RATING),
    ("seed", known.SEED),
    ("rank", known.RANK),
)
_PARTS = known.FIRST_NAME | known.SURNAME | known.FIRST | known.LAST
_OF_NAMES = known.NAME | known.PERSON | _PARTS


class Fit(IntEnum):
    """How surely a heading means what it seems to. The lowest wins."""

    EXACT = 0
    USUAL = 1
    AMONG_OTHER_WORDS = 2
    STAND_IN = 3


class Meaning(NamedTuple):
    role: Role
    fit: Fit


class Header(NamedTuple):
    row: Row
    merit: tuple[int, int]


def words(heading: str) -> list[str]:
    """`E-Mail (work)`, `FirstName` and `Prénom:` give their plain words."""
    text = re.sub(r"\([^()]*\)|['’](?=я)", "", heading[:120])
    text = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|ID)", " ", text))
    text = re.sub("(?<=[a-zA-Z\u0370-\u03ff])[\u0300-\u036f]+", "", text)
    return re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFC", text).casefold())


def meaning(heading: str) -> Meaning | None:
    checkpoint()
    if "@" in heading or not (found := set(words(heading))):
        return None
    if found & known.EMAIL:
        return Meaning("email", Fit.USUAL)
    if found & known.OTHER:
        return Meaning("other", Fit.USUAL)
    for role, vocabulary in _SINGLE:
        if found == {role}:
            return Meaning(role, Fit.EXACT)
        if found & vocabulary and found <= vocabulary | known.FILLER:
            return Meaning(role, Fit.USUAL)
    if found & known.RATING:
        return Meaning("rating", Fit.AMONG_OTHER_WORDS)
    return None if any(word.isdecimal() for word in found) else _of_a_name(found)


def _of_a_name(found: set[str]) -> Meaning | None:
    if found & known.STAND_IN:
        plain = found <= known.STAND_IN | known.NAME | known.FILLER
        return Meaning("name", Fit.STAND_IN) if plain else None
    whole_word = found & (known.FIRST_NAME | known.SURNAME)
    if not (whole_word or found & (known.NAME | known.PERSON) or found in ({"first"}, {"last"})):
        return None
    if not found <= _OF_NAMES | known.FILLER:
        if not (whole_word or found & known.NAME):
            return None
        fit = Fit.AMONG_OTHER_WORDS
        found = found - {"for"}
    else:
        fit = Fit.EXACT if whole_word or found & known.NAME else Fit.USUAL
    first = bool(found & (known.FIRST_NAME | known.FIRST))
    last = bool(found & (known.SURNAME | known.LAST))
    if first == last or (whole_word and found & known.NAME):  # as in `Nom et prénom`
        return Meaning("name", fit)
    return Meaning("first_name" if first else "surname", fit)


def find_header(rows: Sequence[Row]) -> Header | None:
    """The row near the top that heads a column of names, and most else.

    A title such as `Name:,Spring Cup` may stand above it, and so the first is not always right.
    """
    best = None
    widest = 0
    for row in rows[:HEADER_WITHIN]:
        meanings = [each for cell in row.cells if cell and (each := meaning(cell))]
        fits = [each.fit for each in meanings if each.role in NAMING]
        roles = len({each.role for each in meanings})
        if fits and _heads_a_table(row, min(fits), roles, widest):
            # A row that is one heading only by ignoring its delimiters counts for little.
            header = Header(row, (roles + (row.filled > 1), -row.number))
            best = header if best is None or header.merit > best.merit else best
        widest = max(widest, row.filled)
    return best


def _heads_a_table(row: Row, fit: Fit, roles: int, widest_above: int) -> bool:
    """`The No Name Band`, and `Ada,Player,1840`, are entries."""
    if fit == Fit.EXACT:
        return True
    if any(cells.kind(cell) in ("number", "email") for cell in row.cells):
        return roles > 2
    if row.filled == 1:
        return fit == Fit.USUAL or (fit == Fit.STAND_IN and widest_above == 0)
    return roles > 1 or row.filled > widest_above
