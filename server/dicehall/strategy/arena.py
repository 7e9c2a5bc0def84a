"""Play two players against each other, many times, and say how sure the result is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import Any, NamedTuple

from dicehall.games.advice import Judges, share_of
from dicehall.games.base import Action, Game, IllegalAction, Json, Options, winners
from dicehall.games.replay import Step
from dicehall.strategy.analysis import Review

Player = Callable[[Any, int], Action]
"""From a game's state, and the `seq` that a match would have there, to a move."""

_Z = NormalDist().inv_cdf(0.975)
_MOST_MOVES = 100_000
_STARTED = 2  # a log opens with `created` and `started`


class Foul(Exception):
    """A player broke the rules, or neither would ever finish."""


class Outcome(NamedTuple):
    """One game. `score` and `luck` are the first player's, in wins."""

    score: float
    totals: tuple[int, ...]
    luck: float | None = None
    errors: tuple[float, ...] | None = None


def play(
    game: Game[Any, Any], options: Options, players: Sequence[Player], first_seat: int, dice: Random
) -> Iterator[Step]:
    """One game, through the checks that a match makes."""
    state = game.start(options, len(players), first_seat)
    for seq in range(_STARTED, _MOST_MOVES):
        seat = state.turn
        if seat is None:
            return
        action = players[seat](state, seq)
        event: Mapping[str, Any]
        if action.type == "resign":
            after, event = game.leave(state, seat), {"type": "resigned", "seat": seat}
        else:
            try:
                count = game.check(state, action)
            except IllegalAction as error:
                move = f"{action.wire()} with the dice {list(state.dice)}"
                raise Foul(f"Player {seat + 1} played {move}. {error}") from None
            after, event = game.apply(state, action, tuple(dice.choices(range(1, 7), k=count)))
        yield Step(state, {**event, "seq": seq + 1}, after)
        state = after
    raise Foul(f"Nobody had won after {_MOST_MOVES:,} moves.")


def outcome(steps: Sequence[Step], judges: Judges | None = None) -> Outcome:
    """The result of a two-seat game; with `judges`, its errors and luck too."""
    end = steps[-1].after
    result = Outcome(share_of(winners(end), 0), end.totals)
    if judges is None:
        return result
    reviews = {judge: Review(judge) for judge in judges if judge}
    for review in reviews.values():
        for step in steps:
            review.enter(step)
    errors = tuple(reviews[judges.moves].summary(seat)["error"] for seat in (0, 1))
    if judges.chances is None:
        return result._replace(errors=errors)
    first, second = (reviews[judges.chances].summary(seat)["luck"] for seat in (0, 1))
    # Moving first is an advantage that is dealt, like the dice.
    opening = judges.chances.advise(steps[0].before).value - 0.5
    luck = first - second + (opening if steps[0].before.turn == 0 else -opening)
    return result._replace(luck=luck, errors=errors)


def summary(outcomes: Sequence[Outcome]) -> Json:
    """The first player's results, with 95% confidence intervals. Needs two games or more."""
    scores = [outcome.score for outcome in outcomes]
    fair = [outcome.score - outcome.luck for outcome in outcomes if outcome.luck is not None]
    errors = [outcome.errors for outcome in outcomes if outcome.errors is not None]
    totals = [outcome.totals for outcome in outcomes]
    return {
        "games": len(outcomes),
        "wins": scores.count(1),
        "draws": scores.count(0.5),
        "losses": scores.count(0),
        "win_rate": _wilson(fmean(scores), len(scores)),
        "win_rate_without_luck": _mean(fair, 0, 1) if fair else None,
        "totals": [_mean(seat, 0) for seat in zip(*totals, strict=True)],
        "errors": [_mean(seat, 0) for seat in zip(*errors, strict=True)] or None,
    }


def _mean(sample: Sequence[float], least: float, most: float = float("inf")) -> Json:
    mean, margin = fmean(sample), _Z * stdev(sample) / sqrt(len(sample))
    bounds = {"mean": mean, "low": mean - margin, "high": mean + margin}
    return {name: min(max(value, least), most) for name, value in bounds.items()}


def _wilson(rate: float, games: int) -> Json:
    """Wilson's interval, which stays honest for few games and for rates near 0 or 1."""
    prior = _Z**2 / games
    centre = (rate + prior / 2) / (1 + prior)
    margin = sqrt(prior * (rate * (1 - rate) + prior / 4)) / (1 + prior)
    return {"mean": rate, "low": max(centre - margin, 0), "high": min(centre + margin, 1)}
