"""The deal of each round, in a format where all entries play the same dice."""

from dataclasses import replace

from sqlalchemy import Connection

from dicehall.core import Core
from dicehall.deals import closing, records
from dicehall.matches import Matches, Plan
from dicehall.matches.lifecycle import MatchEnded
from dicehall.pairing.model import Result
from dicehall.storage.tables.deals import deals
from dicehall.storage.tables.tournaments import pairings
from dicehall.tournaments.records import Fixture, Tournament, any_fixture


def create_attempt(conn: Connection, core: Core, matches: Matches, plan: Plan, round: int) -> str:
    """Make the match on its round's open deal. A round that is paired afresh gets a new one."""
    ours = deals.c.tournament_id == plan.tournament_id, deals.c.round == round
    found = records.newest(conn, *ours, deals.c.status == "open", lock=True)
    about = {"tournament_id": plan.tournament_id, "round": round, "visibility": plan.visibility}
    deal = found[0] if found else records.add(conn, core, plan.game, plan.options, **about)
    match_id = matches.create(conn, replace(plan, dice=deal.dice)).setup.id
    records.add_attempt(conn, deal, match_id, None)
    return match_id


def close_finished(conn: Connection, tournament: Tournament, now: int) -> None:
    """A deal stays open for as long as any entry has still to play it."""
    if not any(stage.format.dealt for stage in tournament.stages):
        return
    for deal in records.newest(
        conn, deals.c.tournament_id == tournament.id, deals.c.status == "open"
    ):
        awaited = pairings.c.round == deal.round, pairings.c.result.is_(None)
        if tournament.status != "running" or not any_fixture(conn, tournament.id, *awaited):
            closing.stop_attempts(conn, now, deals.c.id == deal.id)


def outcome(fixture: Fixture, ended: MatchEnded) -> Result:
    """An attempt is never played again, so one that was abandoned is forfeited."""
    (entry,), (seat,) = fixture.entries, ended.seats
    if ended.status == "abandoned":
        return Result((), forfeits=(entry,))
    return Result((entry,), totals={entry: seat.total}, resigned=(entry,) * seat.left)
