"""A series of numbers on one line."""

from collections.abc import Sequence

_BARS = "▁▂▃▄▅▆▇█"


def sparkline(values: Sequence[float], width: int, scale: tuple[float, float] | None = None) -> str:
    """At most `width` bars, from the first value to the last."""
    if len(values) < 2:
        return ""
    low, high = scale or (min(values), max(values))
    count = min(width, len(values))
    picked = (values[step * (len(values) - 1) // (count - 1)] for step in range(count))
    heights = ((value - low) / ((high - low) or 1) for value in picked)
    return "".join(_BARS[round(height * (len(_BARS) - 1))] for height in heights)
