"""The command line's types, and the flags that several scenarios have."""

import math
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return float(text)


def add_runs(parser: ArgumentParser, *, duration: float, repeats: int, matches: int) -> None:
    parser.add_argument("--duration", type=seconds, default=duration, help="seconds in each run")
    parser.add_argument("--repeats", type=count, default=repeats, help="runs of each kind")
    parser.add_argument("--matches", type=count, default=matches, help="matches in play at once")


def add_only(parser: ArgumentParser, choices: Sequence[str]) -> None:
    def some(text: str) -> list[str]:
        if unknown := set(text.split(",")) - set(choices):
            raise ArgumentTypeError(f"{min(unknown)!r} is not one of {', '.join(choices)}")
        return [choice for choice in choices if choice in text.split(",")]

    parser.add_argument("--only", type=some, default=",".join(choices), help="which to run")
