"""Dice, drawn with box characters."""

from collections.abc import Collection, Sequence

from rich.text import Text

from dicehall_client.terminal.page import GOLD, GREY

FULL_WIDTH = 9
_LEAST_FOR_PIPS = 7
_LEAST_WIDTH = 3

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_BLANK = ("     ",) * 3
_LOOSE = "╭╮╰╯─│"
_HELD = "┏┓┗┛━┃"


def die_width(count: int, room: int) -> int:
    """The widest that so many dice can be. It is odd, so that a face is in the middle."""
    width = min(FULL_WIDTH, room // count)
    return max(_LEAST_WIDTH, width if width % 2 else width - 1)


def draw_dice(
    dice: Sequence[int],
    held: Collection[int] = (),
    style: str = "",
    *,
    keys: bool = False,
    width: int = FULL_WIDTH,
) -> Text:
    """A row of dice; a face of 0 is blank. A held die shows by its edge and label, not just hue."""
    lines = [Text() for _ in range(7)]
    for position, face in enumerate(dice):
        holding = position in held
        for line, row in zip(lines, _die(face, _HELD if holding else _LOOSE, width), strict=False):
            line.append(row, f"bold {GOLD}" if holding else style)
        key, mark = f"[{position + 1}]" * keys, "held" * holding
        labels = [f"{key} {mark}".strip(), ""] if width == FULL_WIDTH else [key, mark]
        for line, label in zip(lines[5:], labels, strict=True):
            line.append(label[:width].center(width), GOLD if holding else GREY)
    return Text("\n").join(lines if width < FULL_WIDTH else lines[:-1])


def _die(face: int, edges: str, width: int) -> list[str]:
    """Five rows, with pips where there is room for them and otherwise a numeral."""
    top_left, top_right, bottom_left, bottom_right, across, side = list(edges)
    rows = _PIPS.get(face, _BLANK) if width >= _LEAST_FOR_PIPS else ("", str(face or ""), "")
    return [
        top_left + across * (width - 2) + top_right,
        *(side + row.center(width - 2) + side for row in rows),
        bottom_left + across * (width - 2) + bottom_right,
    ]
