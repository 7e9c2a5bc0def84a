"""Which of two players is better, by how much and how surely, or how many more games it takes."""

from math import ceil, floor, log, log10
from statistics import NormalDist

from dicehall.games.base import Json
from dicehall.strategy.arena import Z

ERROR_RATE = 0.05
"""How often a test may name one of two equal players, or miss a lead as large as its margin."""

# Each of the two ways to name a winner gets half of the error rate.
_ACCEPT, _REJECT = log(2 / ERROR_RATE), log(ERROR_RATE)
# Runs are forecast to reach a verdict four times in five.
_FORECAST_Z = Z + NormalDist().inv_cdf(0.8)
_FEWEST_SAMPLES = 30
"""With fewer, the spread of the scores without luck is too uncertain to go by."""


class SequentialTest:
    """Two of Wald's tests at once: of equal strength against a lead of `margin`, either way.

    Scores are taken to be normal, with the variance seen so far. Two wins and two losses are
    added to that variance, so that a run of equal scores cannot rule out a rare, large difference.
    """

    def __init__(self, margin: float) -> None:
        self.margin = margin
        self._count, self._sum, self._squares = 0, 0.0, 0.0

    def add(self, score: float) -> None:
        self._count += 1
        self._sum += score - 0.5
        self._squares += (score - 0.5) ** 2

    @property
    def log_ratio(self) -> float:
        """The log of how much better a lead of `margin` explains the scores than no lead does."""
        return self.margin * (abs(self._sum) - self._count * self.margin / 2) / self._variance

    @property
    def decision(self) -> str | None:
        """`first` or `second` for the better player, `level` for neither, or None as yet."""
        if self._count < _FEWEST_SAMPLES or _REJECT < self.log_ratio < _ACCEPT:
            return None
        return "level" if self.log_ratio < 0 else "first" if self._sum > 0 else "second"

    @property
    def growth(self) -> float:
        """How many samples it is likely to need yet, for each that it has."""
        ratio = self.log_ratio
        at_this_pace = (_ACCEPT if ratio > 0 else _REJECT) / ratio - 1 if ratio else float("inf")
        by_chance = (_ACCEPT - ratio) * (ratio - _REJECT) * self._variance / self.margin**2
        return max(min(at_this_pace, by_chance / self._count), _FEWEST_SAMPLES / self._count - 1)

    @property
    def _variance(self) -> float:
        count = max(self._count, 1)
        return (self._squares - self._sum**2 / count + 1) / count


def estimate(contest: Json, duplicate: bool) -> tuple[str, Json]:
    """The field of a contest's summary that a verdict goes by, and its value."""
    enough = contest["games"] // (1 + duplicate) >= _FEWEST_SAMPLES
    basis = "win_rate_without_luck" if enough and contest["win_rate_without_luck"] else "win_rate"
    return basis, contest[basis]


def elo(rate: float) -> float:
    """The lead in rating that a win rate stands for. It is held to about 1,200 either way."""
    rate = min(max(rate, 0.001), 0.999)
    return 400 * log10(rate / (1 - rate))


def verdict(
    contest: Json, duplicate: bool, margin: float, test: SequentialTest | None = None
) -> Json:
    """By the sequential test if there was one, and otherwise by the 95% interval."""
    basis, rate = estimate(contest, duplicate)
    leader = int(rate["mean"] < 0.5)
    mean, low, high = (abs(leader - rate[name]) for name in ("mean", "low", "high"))
    low, high = sorted((low, high))
    lead, error = mean - 0.5, max((mean - low) / Z, 1e-12)
    if test:
        decision, growth = test.decision, test.growth
    else:
        decision = ("first", "second")[leader] if low > 0.5 else None
        if not decision and high < 0.5 + margin:
            decision = "level"
        error = error if decision else max(error, (high - mean) / Z)
        growth = (_FORECAST_Z * error / max(lead, margin - lead)) ** 2 - 1

    ahead, behind = contest["players"][:: -1 if leader else 1]
    behind = f"its twin, player {2 - leader}" if behind == ahead else behind
    fair = " without luck" if basis != "win_rate" else ""
    size = f"{mean:.2%}{fair} ({low:.2%} to {high:.2%}), or {elo(mean):+.0f} Elo"
    by_test = f"The sequential test errs at most {ERROR_RATE:.0%} of the time."
    p_value = None if test else 2 * NormalDist().cdf(-lead / error)
    more = None if decision else _rounded_up(contest["games"] * growth)
    if decision is None:
        text = f"No verdict yet: {ahead} wins {size}. It would take about {more:,} more games."
    elif decision == "level":
        text = f"Neither is better by {margin * 100:g} in 100 games: {ahead} wins {size}."
        text += f" {by_test}" if test else ""
    else:
        sure = by_test if p_value is None else _by_chance(p_value)
        text = f"{ahead} is better than {behind}: it wins {size}. {sure}"
    return {
        "decision": decision,
        "basis": basis,
        "elo": elo(rate["mean"]),
        "p_value": p_value,
        "log_likelihood_ratio": test.log_ratio if test else None,
        "more_games": more,
        "text": text,
    }


def _by_chance(p_value: float) -> str:
    often = f"{p_value:.1%}" if p_value >= 0.001 else "under 0.1%"
    return f"Equal players would differ so much in {often} of runs."


def _rounded_up(games: float) -> int:
    """To two digits, and to whole pairs."""
    unit: int = max(10 ** (floor(log10(max(games, 10))) - 1), 2)
    return max(ceil(games / unit), 1) * unit
