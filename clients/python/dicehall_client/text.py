"""Other people's text, made safe for a terminal."""

import unicodedata

_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """`text` on one line, without the characters that a terminal would obey rather than show."""
    return "".join(map(_shown, text))


def _shown(letter: str) -> str:
    if letter.isspace():
        return " "
    obeyed = unicodedata.category(letter) in ("Cc", "Cs") or letter in _DIRECTION_CONTROLS
    return "\ufffd" if obeyed else letter
