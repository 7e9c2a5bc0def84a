"""Solve a match's house rules while it is played, so that its hints and review need not wait."""

import asyncio

from dicehall.coach.service import Coach
from dicehall.core.jobs import Jobs
from dicehall.core.work import Requester, requester
from dicehall.matches.lifecycle import MatchStarted
from dicehall.matches.listeners import Listeners
from dicehall.matches.model import Match, Setup

DELAY_SECONDS = 3
"""Starting a solver costs most of a second, which should not fall on the first moves."""


def solve_ahead(listeners: Listeners, jobs: Jobs, coach: Coach) -> None:
    async def solve(setup: Setup) -> None:
        await asyncio.sleep(DELAY_SECONDS)
        requester.set(Requester(setup.tournament_id or setup.named[0], background=True))
        await coach.solve_ahead(setup.game, setup.options, len(setup.seats))

    listeners.after_commit(
        MatchStarted, lambda _, match: jobs.spawn(solve(match.setup)), _may_need_a_table
    )


def _may_need_a_table(match: Match) -> bool:
    setup = match.setup
    unusual = setup.options != setup.game.options()
    return unusual and bool(setup.named) and setup.game.strategy() is not None
