"""Play two players against each other, many times, and say how sure the result is."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, stdev
from typing import Any, NamedTuple

from dicehall.games.advice import Judges, share_of
from dicehall.games.base import Action, Dice, Game, IllegalAction, Json, Options, winners
from dicehall.games.dice import draw
from dicehall.games.replay import Step
from dicehall.strategy.analysis import Review

Player = Callable[[Any, int], Action]
"""From a game's state, and the `seq` that a match would have there, to a move."""

Z = NormalDist().inv_cdf(0.975)
"""A 95% interval reaches this many standard errors each way."""
MOST_MOVES = 20_000
_STARTED = 2  # a log opens with `created` and `started`


class Foul(Exception):
    """The player to move broke the rules. The message follows its name."""


class Endless(Exception):
    """Neither player would ever finish."""


class Outcome(NamedTuple):
    """One game. `score` and `luck` are the first player's, in wins."""

    score: float
    totals: tuple[int, ...]
    luck: float | None = None
    errors: tuple[float, ...] | None = None
    forfeited: int | None = None
    """The player that lost by a foul."""
    incident: str | None = None
    """Why it was not played out."""

    def swapped(self) -> "Outcome":
        """The same game, with the other player first."""
        return self._replace(
            score=1 - self.score,
            totals=self.totals[::-1],
            luck=None if self.luck is None else -self.luck,
            errors=self.errors and self.errors[::-1],
            forfeited=None if self.forfeited is None else 1 - self.forfeited,
        )


def play(
    game: Game[Any, Any],
    options: Options,
    players: Sequence[Player],
    first_seat: int,
    dice: Random | bytes,
) -> Iterator[Step]:
    """One game, through the checks that a match makes. `dice` may be a match's secret."""
    state, throw = game.start(options, len(players), first_seat), _thrower(dice, len(players))
    for seq in range(_STARTED, MOST_MOVES):
        seat = state.turn
        if seat is None:
            return
        action = players[seat](state, seq)
        event: Any
        if action.type == "resign":
            after, event = game.leave(state, seat), {"type": "resigned", "seat": seat}
        else:
            try:
                count = game.check(state, action)
            except IllegalAction as error:
                move = f"{action.wire()} with the dice {list(state.dice)}"
                raise Foul(f"played {move}. {error}") from None
            after, event = game.apply(state, action, throw(seat, count) if count else ())
        event["seq"] = seq + 1
        yield Step(state, event, after)
        state = after
    if state.turn is not None:
        raise Endless(f"Nobody had won after {MOST_MOVES:,} moves.")


def _thrower(dice: Random | bytes, seats: int) -> Callable[[int, int], Dice]:
    """From a seat and a number of dice to their faces."""
    if isinstance(dice, Random):
        return lambda _, count: tuple(dice.choices(range(1, 7), k=count))
    rolls = [0] * seats

    def throw(seat: int, count: int) -> Dice:
        rolls[seat] += 1
        return draw(dice, seat, "", rolls[seat] - 1, count)

    return throw


def ruled_out(game: Game[Any, Any], state: Any, steps: int) -> Step:
    """The step that takes the seat to move out of a game which has had so many `steps`."""
    event = {"type": "resigned", "seat": state.turn, "ruling": True, "seq": _STARTED + steps + 1}
    return Step(state, event, game.leave(state, state.turn))


def outcome(steps: Sequence[Step], judges: Judges | None = None) -> Outcome:
    """The result of a two-seat game, or a draw if it has none; with `judges`, errors and luck."""
    end = steps[-1].after
    result = Outcome(share_of(winners(end), 0) if end.turn is None else 0.5, end.totals)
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


def sample_of(games: Sequence[Outcome]) -> float:
    """The first player's mean score in games on the same dice, less its luck if that is known."""
    # Rounded, so that luck which cancels out leaves exactly a half.
    return round(fmean(game.score - (game.luck or 0) for game in games), 12)


def summary(outcomes: Sequence[Outcome], duplicate: bool = False) -> Json:
    """The first player's results, with 95% confidence intervals.

    With `duplicate`, each two games had the same dice, and so make one sample.
    """
    size = 1 + duplicate
    groups = [outcomes[at : at + size] for at in range(0, len(outcomes), size)]

    def samples(figure: Callable[[Any], float]) -> list[float]:
        return [fmean(map(figure, group)) for group in groups]

    def by_player(field: str) -> list[Json]:
        return [_mean(samples(partial(_players, field, player))) for player in (0, 1)]

    scores, first = [outcome.score for outcome in outcomes], outcomes[0]
    rate = _paired(samples(lambda game: game.score)) if duplicate else _wilson(scores)
    return {
        "games": len(outcomes),
        "wins": scores.count(1),
        "draws": scores.count(0.5),
        "losses": scores.count(0),
        "forfeits": [sum(game.forfeited == player for game in outcomes) for player in (0, 1)],
        "win_rate": rate,
        "win_rate_without_luck": (
            None if first.luck is None else _as_rate(_mean([*map(sample_of, groups)]))
        ),
        "totals": by_player("totals"),
        "errors": None if first.errors is None else by_player("errors"),
    }


def _players(field: str, player: int, game: Outcome) -> float:
    figure: float = getattr(game, field)[player]
    return figure


def _mean(sample: Sequence[float]) -> Json:
    mean, margin = fmean(sample), Z * stdev(sample) / sqrt(len(sample))
    return {"mean": mean, "low": max(mean - margin, min(0, *sample)), "high": mean + margin}


def _as_rate(interval: Json) -> Json:
    return {name: min(max(value, 0), 1) for name, value in interval.items()}


def _wilson(scores: Sequence[float]) -> Json:
    """Wilson's interval, which stays honest for few games and for rates near 0 or 1."""
    rate, prior = fmean(scores), Z**2 / len(scores)
    centre = (rate + prior / 2) / (1 + prior)
    margin = sqrt(prior * (rate * (1 - rate) + prior / 4)) / (1 + prior)
    return _as_rate({"mean": rate, "low": centre - margin, "high": centre + margin})


def _paired(scores: Sequence[float]) -> Json:
    """As Agresti and Coull do, add two wins and two losses, since few pairs may all be level."""
    return _as_rate({**_mean([*scores, 0, 0, 1, 1]), "mean": fmean(scores)})
