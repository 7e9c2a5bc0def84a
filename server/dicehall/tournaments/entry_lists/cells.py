"""What single cells hold: names, numbers and the like."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

from dicehall.tournaments import spreadsheet
from dicehall.tournaments.entry_lists.sheet import Stored
from dicehall.tournaments.requests import MAX_ENTRY_NAME
from dicehall.wire import one_line

Kind = Literal["empty", "number", "email", "text", "other"]

_NO_VALUE = ("", "-", "–", "—", "?", "n/a", "na", "#n/a", "none", "null", "nan", "unr", "unr.")
_NO_VALUE_IN_WORDS = ("unrated", "unseeded", "tbd", "tbc")
_NOT_A_NAME = re.compile(
    r"(?i:yes|no|true|false|ja|nein|oui|non|x|https?:.*)|[A-Z]{1,3}|\d+[-/.:]\d+[-/.:].*", re.DOTALL
)
_NUMBERED = re.compile(r"#?(\d{1,4})(?:\s*[.):]\s*|\s+[-–—]\s+|\s+)(?=[^\d\s])")
_BULLETED = re.compile(r"[-*•–·]\s+")


def kind(cell: str) -> Kind:
    try:
        return "empty" if number("cell", cell, ".,") is None else "number"
    except ValueError:
        pass
    if re.fullmatch(r"[^@\s]++@[^@\s]++", cell):
        return "email"
    is_text = len(cell) <= MAX_ENTRY_NAME and any(map(str.isalpha, cell))
    return "text" if is_text and not _NOT_A_NAME.fullmatch(cell) else "other"


def name(parts: Iterable[str]) -> str:
    """A name from its parts, in order. One that another part already spells is left out."""
    text = ""
    for cell in parts:
        if "\n" in cell or "\r" in cell:
            raise ValueError("the name has a line break in it")
        part = spreadsheet.unguarded(" ".join(cell.split()))
        if text and part.startswith(f"{text} "):
            text = part
        elif not text.endswith(f" {part}"):
            text = f"{text} {part}".strip()
    if not text:
        raise ValueError("the name is empty")
    if len(text) > MAX_ENTRY_NAME:
        raise ValueError(f"the name is longer than {MAX_ENTRY_NAME} characters")
    try:
        return one_line(text)
    except ValueError as error:
        raise ValueError(f"the name {error}") from None


def list_marker(column: Sequence[str]) -> re.Pattern[str] | None:
    """The numbers or bullets that most of these names begin with. `1. FC Köln` keeps its own."""
    numbers = [int(found[1]) for cell in column if (found := _NUMBERED.match(cell))]
    counts_up = len(set(numbers)) == len(numbers) > 1 and max(numbers) <= 2 * len(column)
    if counts_up and 2 * len(numbers) > len(column):
        return _NUMBERED
    bulleted = sum(bool(_BULLETED.match(cell)) for cell in column)
    return _BULLETED if 2 * bulleted > len(column) else None


def decimal_signs(column: Iterable[str]) -> str:
    """The sign that some cell shows to be this column's decimal one, as `12,5` does."""
    shown = (re.fullmatch(r"[-+]?\d+([.,])(\d{1,2}|\d{4,})", cell) for cell in column)
    signs = {found[1] for found in shown if found and not isinstance(found.string, Stored)}
    return signs.pop() if len(signs) == 1 else ""


def number(what: str, cell: str, decimal: str) -> float | None:
    """A number with either decimal sign, and with or without its thousands marked.

    `1.500` is refused unless `decimal` has the sign that this column uses.
    """
    text = unicodedata.normalize("NFKC", spreadsheet.unguarded(cell))
    text = "".join(text.split()).replace("−", "-")
    if text.lower() in _NO_VALUE or text.lower() in _NO_VALUE_IN_WORDS:
        return None
    text = re.sub(r"['’](?=\d{3})", "", text)
    if doubtful := re.fullmatch(r"[-+]?[1-9]\d{0,2}([.,])\d{3}", text):
        whole = re.sub("[.,]", "", text)
        if not (decimal or isinstance(cell, Stored)):
            raise ValueError(
                f"the {what} {cell!r} may or may not mean {whole}. Save it with no thousands"
                " separator and at most two decimals"
            )
        if not isinstance(cell, Stored) and (doubtful[1] not in decimal or len(decimal) > 1):
            text = whole
    elif re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        text = text.replace(",", "")
    elif re.fullmatch(r"[-+]?[1-9]\d{0,2}(\.\d{3})+,\d*", text):
        text = text.replace(".", "")
    if not re.fullmatch(r"[-+]?\d{1,20}([.,]\d*)?([eE][-+]?\d{1,2})?", text):
        raise ValueError(f"the {what} {cell[:40]!r} is not a number")
    return float(text.replace(",", "."))


def rank(cell: str) -> int | None:
    """A place such as `3`, `3.`, `=3`, `T3` or `3rd`."""
    found = re.fullmatch(r"'?[=T#]?(\d{1,6})(\.0*|=|st|nd|rd|th)?", cell)
    return int(found[1]) if found else None
