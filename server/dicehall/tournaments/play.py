"""All that a tournament asks of its matches, and makes of their ends."""

from collections.abc import Sequence
from operator import methodcaller

import orjson
from sqlalchemy import ColumnElement, Connection, delete, insert, select

from dicehall.core import Core
from dicehall.games import GAMES
from dicehall.ids import new_id
from dicehall.matches import Matches, Plan, Seat
from dicehall.matches.attendance import has_begun
from dicehall.matches.lifecycle import MatchEnded
from dicehall.matches.options import parse_options
from dicehall.matches.queries import read_log
from dicehall.pairing.model import Result
from dicehall.storage.change_queries import last_change_of
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.tournaments import pairings, rulings
from dicehall.tournaments import dealing
from dicehall.tournaments.records import FIRST_BYE, Entry, Fixture, Tournament, find_fixtures

NO_DEADLINE_SECONDS = 3650 * 86_400

_RULINGS_AT_ONCE = 100


class TournamentMatches:
    def __init__(self, core: Core, matches: Matches) -> None:
        self._core = core
        self._db = core.db
        self._matches = matches
        self.reseat = matches.attendance.reseat

    def grant_grace(self, conn: Connection, until: int, *where: ColumnElement[bool]) -> None:
        """Move the no-show deadline of the matches that these pairings have in play."""
        query = select(pairings.c.match_id).where(pairings.c.match_id.is_not(None), *where)
        self._matches.attendance.extend_graces(conn, conn.scalars(query).all(), until)

    def create(
        self,
        conn: Connection,
        tournament: Tournament,
        fixture: Fixture,
        players: Sequence[Entry],
        first_seat: int,
    ) -> str:
        settings, game = tournament.settings, GAMES[tournament.settings.game]
        plan = Plan(
            game=game,
            options=parse_options(game, settings.options),
            seats=[_seat(entry) for entry in players],
            first_seat=first_seat,
            turn_seconds=settings.clock.turn_seconds if settings.clock else None,
            visibility="private" if settings.visibility == "private" else "unlisted",
            tournament_id=tournament.id,
            rated=settings.rated and _can_be_rated(conn, players),
            grace_seconds=NO_DEADLINE_SECONDS if fixture.postponed else grace_seconds(tournament),
        )
        if tournament.stage_of(fixture).format.dealt:
            return dealing.create_attempt(conn, self._core, self._matches, plan, fixture.round)
        return self._matches.create(conn, plan).setup.id

    async def carry_out_rulings(self, tournament_id: str) -> None:
        """Each has no effect a second time, so it is forgotten only after it is done."""
        ours = rulings.c.tournament_id == tournament_id
        query = select(rulings).where(ours).order_by(rulings.c.id).limit(_RULINGS_AT_ONCE)
        while pending := await self._db.read(lambda conn: conn.execute(query).all()):
            for ruling in pending:
                if ruling.seat is None:
                    await self._matches.rule(ruling.match_id, orjson.loads(ruling.winners))
                else:
                    await self._matches.remove_seat(ruling.match_id, ruling.seat)
            done = delete(rulings).where(ours, rulings.c.id.in_([each.id for each in pending]))
            await self._db.write(methodcaller("execute", done))


def grace_seconds(tournament: Tournament) -> int:
    chosen = tournament.settings.grace_seconds
    return min(chosen, tournament.stage.format.longest_grace_seconds or chosen)


def first_begun(
    conn: Connection, tournament_id: str, *where: ColumnElement[bool]
) -> Fixture | None:
    """The first of these pairings that has `begun`. It loads only those that may have."""
    moved = last_change_of(pairings.c.match_id) > 1
    counted = pairings.c.result.is_not(None) | (pairings.c.outcomes != "[]")
    at_table = pairings.c.position < FIRST_BYE
    fixtures = find_fixtures(conn, tournament_id, *where, at_table, counted | moved)
    return next((fixture for fixture in fixtures if begun(conn, fixture)), None)


def begun(conn: Connection, fixture: Fixture) -> bool:
    """Whether taking the pairing back would lose something that was played or entered."""
    if fixture.outcomes or (fixture.result and not fixture.result.automatic):
        return True
    return fixture.match_id is not None and has_begun(conn, fixture.match_id)


def stop(conn: Connection, fixture: Fixture, winners: Sequence[str] = ()) -> None:
    """Have the pairing's match stopped, if one is in play. Without winners it is abandoned."""
    _rule(conn, fixture, None, [n for n, entry in enumerate(fixture.seated) if entry in winners])


def stop_all(conn: Connection, tournament_id: str, *where: ColumnElement[bool]) -> None:
    """Have the matches of any number of pairings abandoned."""
    live = (pairings.c.tournament_id == tournament_id, pairings.c.match_id.is_not(None))
    rows = [
        {"tournament_id": tournament_id, "id": new_id(), "match_id": match, "winners": "[]"}
        for match in conn.scalars(select(pairings.c.match_id).where(*live, *where)).all()
    ]
    if rows:
        conn.execute(insert(rulings), rows)


def unseat(conn: Connection, fixture: Fixture, entry_id: str) -> None:
    """Have one entry taken out of the pairing's match, which the others play on."""
    if entry_id in fixture.seated:
        _rule(conn, fixture, fixture.seated.index(entry_id), [])


def outcome(conn: Connection, fixture: Fixture, ended: MatchEnded) -> Result | None:
    """What the end of a match means for its pairing: None if it settled nothing."""
    if not (ended.winners or ended.no_shows):
        return None
    no_shows = set(ended.no_shows)
    if len(fixture.seated) > 2 and any(seat.left for seat in ended.seats):
        # At a larger table the others play on, so a no-show may be far back in the log.
        log = read_log(conn, ended.match)
        no_shows.update(event["seat"] for event in log if event.get("no_show"))
    absent = {fixture.seated[seat] for seat in no_shows}
    came = {e: s for e, s in zip(fixture.seated, ended.seats, strict=True) if e not in absent}
    return Result(
        winners=tuple(e for n, e in enumerate(fixture.seated) if n in ended.winners and e in came),
        forfeits=tuple(entry for entry in fixture.entries if entry not in came),
        totals={entry: seat.total for entry, seat in came.items() if len(came) > 1},
        resigned=tuple(entry for entry, seat in came.items() if seat.left),
    )


def _rule(conn: Connection, fixture: Fixture, seat: int | None, winners: list[int]) -> None:
    if fixture.match_id:
        row = {"tournament_id": fixture.tournament_id, "id": new_id(), "match_id": fixture.match_id}
        conn.execute(insert(rulings), {**row, "seat": seat, "winners": str(winners)})


def _can_be_rated(conn: Connection, players: Sequence[Entry]) -> bool:
    """A claim link can pass to another account in mid-match, so its entry is never rated."""
    own = [entry.account_id for entry in players if entry.account_id and not entry.claim_hash]
    registered = select(accounts.c.id).where(accounts.c.id.in_(own), ~accounts.c.guest)
    return len(conn.execute(registered).all()) == len(players) > 1


def _seat(entry: Entry) -> Seat:
    if entry.bot:
        return Seat("bot", level=entry.bot, label=entry.name)
    return Seat("person", entry.account_id, label=entry.name if entry.claim_hash else None)
