"""Run the arena: play each pair of players until it is settled, and gather the report."""

from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing
from math import comb
from pathlib import Path
from typing import NamedTuple

import typer

from dicehall.cli.arena.folder import SavedRun, saved_run
from dicehall.cli.arena.jobs import Games, playing
from dicehall.cli.arena.plan import Pair, Plan
from dicehall.cli.arena.progress import ContestProgress
from dicehall.cli.offline import progress_bars
from dicehall.games import GAMES
from dicehall.games.base import Json
from dicehall.strategy import strategy_of
from dicehall.strategy.arena import Outcome, sample_of, summary
from dicehall.strategy.rating_list import ratings
from dicehall.strategy.verdict import SequentialTest, estimate, verdict

_MOST_INCIDENTS = 100


class Stopping(NamedTuple):
    """When a pair has played enough. It may change when a run is resumed."""

    games: int
    sprt: bool
    margin: float


def run_contests(plan: Plan, stopping: Stopping, jobs: int, folder: Path | None) -> Json:
    """After Ctrl+C the report has the games played so far, and is marked `stopped`."""
    contests = [_Contest(plan, pair, stopping) for pair in plan.pairs]
    stopped = False
    try:
        with ExitStack() as stack:
            games = stack.enter_context(playing(plan, jobs))
            saved = stack.enter_context(saved_run(folder, plan)) if folder else None
            if saved and (kept := sum(map(len, saved.outcomes.values()))):
                typer.echo(f"Resuming: {folder} has {kept:,} games already.", err=True)
            for contest in contests:
                contest.run(games, saved)
    except (KeyboardInterrupt, BrokenProcessPool) as cause:
        stopped = True
        why = "Stopped." if isinstance(cause, KeyboardInterrupt) else "One of the jobs was killed."
        typer.echo(f"{why}{' The same command resumes the run.' if folder else ''}", err=True)
    reports = {contest.pair: report for contest in contests if (report := contest.report())}
    return {
        "game": plan.game,
        "options": plan.options.model_dump(),
        "seed": plan.seed,
        "duplicate": plan.duplicate,
        "stopped": stopped,
        "error_unit": strategy_of(GAMES[plan.game]).error_unit(plan.options, 2),
        "contests": list(reports.values()),
        **_standings(plan, reports),
    }


class _Contest:
    """Games count in the order of their numbers, so neither jobs nor resuming change the result."""

    def __init__(self, plan: Plan, pair: Pair, stopping: Stopping) -> None:
        self.pair, self._plan, self._margin = pair, plan, stopping.margin
        self._group = 1 + plan.duplicate
        # An interval takes two samples, and a duplicate game needs its partner.
        self._most = max(stopping.games + stopping.games % self._group, 2 * self._group)
        self._test = SequentialTest(stopping.margin) if stopping.sprt else None
        self._outcomes: list[Outcome] = []
        self._score = 0.0

    def run(self, games: Games, saved: SavedRun | None) -> None:
        for outcome in saved.outcomes[self.pair] if saved else ():
            if self._add(outcome):
                return
        numbers = range(len(self._outcomes) + 1, self._most + 1)
        title = " v ".join(self._plan.names(self.pair))
        with progress_bars() as bars, closing(games(self.pair, numbers)) as results:
            progress = ContestProgress(bars, title, self._most, self._plan.seed)
            for number, played in zip(numbers, results, strict=True):
                if saved:
                    saved.keep(self.pair, number, played)
                if played.outcome.incident:
                    progress.incident(number, played.outcome.incident)
                if self._add(played.outcome):
                    return
                progress.update(number, self._score, self._forecast())

    def report(self) -> Json | None:
        """None if it was stopped too soon to say anything."""
        samples, duplicate = len(self._outcomes) // self._group, self._plan.duplicate
        if samples < 2:
            return None
        outcomes = self._outcomes[: samples * self._group]
        contest = {"players": self._plan.names(self.pair), **summary(outcomes, duplicate)}
        incidents = [
            {"game": number, "message": outcome.incident}
            for number, outcome in enumerate(outcomes, 1)
            if outcome.incident
        ]
        return {
            **contest,
            "incidents": incidents[:_MOST_INCIDENTS],
            "verdict": verdict(contest, duplicate, self._margin, self._test),
        }

    def _add(self, outcome: Outcome) -> bool:
        """Whether that was the last game."""
        self._outcomes.append(outcome)
        self._score += outcome.score
        if self._test and len(self._outcomes) % self._group == 0:
            self._test.add(sample_of(self._outcomes[-self._group :]))
            if self._test.decision:
                return True
        return len(self._outcomes) == self._most

    def _forecast(self) -> int:
        games = len(self._outcomes)
        if self._test is None or games < self._group:
            return self._most
        return min(round(games * (1 + self._test.growth)), self._most)


def _standings(plan: Plan, reports: dict[Pair, Json]) -> Json:
    """A whole round robin's ratings, best first, and the verdict on its two best players."""
    count = len(plan.players)
    if count == 2 or len(reports) < comb(count, 2):
        only = next(iter(reports.values()), {}) if count == 2 else {}
        return {"ratings": None, "verdict": only.get("verdict")}
    elos = ratings(count, {pair: estimate(one, plan.duplicate)[1] for pair, one in reports.items()})
    order = sorted(range(count), key=lambda player: -elos[player]["mean"])
    rows = []
    for player in order:
        own = [(pair.index(player), one) for pair, one in reports.items() if player in pair]
        won = sum(one[("wins", "losses")[side]] + one["draws"] / 2 for side, one in own)
        games = sum(one["games"] for _, one in own)
        name = plan.players[player]
        rows.append({"player": name, "elo": elos[player], "games": games, "score": won / games})
    return {"ratings": rows, "verdict": reports[min(order[:2]), max(order[:2])]["verdict"]}
