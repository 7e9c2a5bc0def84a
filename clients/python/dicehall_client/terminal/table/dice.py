"""Dice, drawn with box characters."""

from collections.abc import Collection, Sequence

from rich.text import Text

from dicehall_client.terminal.page import GOLD, GREY

DIE_WIDTH = 9

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_BLANK = ("     ",) * 3
_LOOSE = ("╭───────╮", "│", "╰───────╯")
_HELD = ("┏━━━━━━━┓", "┃", "┗━━━━━━━┛")


def draw_dice(
    dice: Sequence[int], held: Collection[int] = (), style: str = "", *, keys: bool = False
) -> Text:
    """A row of dice; a face of 0 is blank. A held die shows by its edge and label, not just hue."""
    lines = [Text() for _ in range(6)]
    for position, face in enumerate(dice):
        holding = position in held
        top, side, bottom = _HELD if holding else _LOOSE
        rows = [top, *(f"{side} {pips} {side}" for pips in _PIPS.get(face, _BLANK)), bottom]
        for line, row in zip(lines, rows, strict=False):
            line.append(row, f"bold {GOLD}" if holding else style)
        label = " ".join([f"[{position + 1}]"] * keys + ["held"] * holding)
        lines[-1].append(label.center(DIE_WIDTH), GOLD if holding else GREY)
    return Text("\n").join(lines)
