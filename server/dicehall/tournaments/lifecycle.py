"""The organiser's word on the tournament as a whole: settings, start, rounds, pause, cancel."""

from dataclasses import replace

from sqlalchemy import delete, update

from dicehall.errors import Conflict, InvalidRequest
from dicehall.pairing.progress import Unplayable, count_rounds
from dicehall.storage.tables.tournaments import entries, pairings
from dicehall.times import DAY, SECOND
from dicehall.tournaments import entering, play, results, seeding
from dicehall.tournaments.docket import Docket
from dicehall.tournaments.records import count_active, find_entries, find_fixtures, in_play
from dicehall.tournaments.requests import TournamentChanges
from dicehall.tournaments.settings import LIVE, merged

_HERE = entries.c.left_because.is_(None)
_LONGEST_PAUSE = 3650 * DAY


def change(docket: Docket, changes: TournamentChanges) -> None:
    tournament, old = docket.tournament, docket.settings
    docket.require("open", "running", "finished")
    new = merged(old, changes, docket.now, tournament.rounds)
    changed = [name for name, value in new if value != getattr(old, name)]
    if tournament.status != "open" and (fixed := [name for name in changed if name not in LIVE]):
        raise Conflict(f"Once the tournament has started, {', '.join(fixed)} cannot change.")
    if not changed:
        return
    tournament.settings = new
    entering.check_room(docket, count_active(docket.conn, docket.id))
    if tournament.status != "open":
        if "rounds" in changed:
            _change_rounds(docket)
        if "advance" in changed:
            tournament.through = max(tournament.round, 1) if new.advance == "manual" else None
            tournament.waiting = False
    docket.log("settings_changed", f"These settings changed: {', '.join(changed)}.")


def _change_rounds(docket: Docket) -> None:
    tournament, rounds = docket.tournament, docket.settings.rounds
    if rounds is None or rounds < tournament.round:
        raise InvalidRequest(f"rounds: it must be at least {tournament.round}, the current round.")
    if rounds > tournament.rounds:
        field = find_entries(docket.conn, docket.id, entries.c.in_field)
        _count_rounds(docket, len(field))
        tournament.status, tournament.finished_at = "running", None
    tournament.rounds = rounds


def _count_rounds(docket: Docket, field: int) -> int:
    try:
        rules = replace(docket.tournament.rules, rounds=docket.settings.rounds or 0)
        return count_rounds(rules, field)
    except Unplayable as error:
        hint = " Only those who have checked in count." * docket.settings.check_in
        raise Conflict(f"{error}{hint}") from None


def start(docket: Docket) -> None:
    """Fix the field and its seeds; the director pairs it. It refuses before it changes anything."""
    tournament = docket.tournament
    if tournament.status == "running":
        return
    docket.require("open")
    active = find_entries(docket.conn, docket.id, _HERE)
    absent = [entry for entry in active if docket.settings.check_in and not entry.checked_in]
    tournament.rounds = _count_rounds(docket, len(active) - len(absent))
    for entry in absent:
        docket.change_entry(entry, left_because="not_checked_in", in_field=False)
    seeding.at_start(docket)
    tournament.status, tournament.started_at, tournament.note = "running", docket.now, None
    tournament.through = 1 if docket.settings.advance == "manual" else None
    docket.log("started", f"The tournament started with {len(active) - len(absent):,} entries.")


def start_on_schedule(docket: Docket) -> None:
    try:
        start(docket)
    except Conflict as refusal:
        docket.tournament.note = f"It did not start on schedule. {refusal.detail}"
        docket.tournament.settings = docket.settings.model_copy(update={"starts_at": None})
        docket.log("start_failed", docket.tournament.note)


def advance(docket: Docket, seen: int | None) -> None:
    tournament = docket.tournament
    docket.require("running")
    _check_round(docket, seen)
    if tournament.paused:
        raise Conflict("The tournament is paused. Resume it first.")
    if open_ := find_fixtures(docket.conn, docket.id, in_play()):
        more = f" and {len(open_) - 1:,} more" * (len(open_) > 1)
        raise Conflict(f"There is no result yet for {results.describe(docket, open_[0])}{more}.")
    tournament.through = tournament.round + 1 if docket.settings.advance == "manual" else None
    tournament.waiting = False
    docket.log("advanced", f"Round {tournament.round + 1} was called.")


def undo(docket: Docket, seen: int | None, reason: str | None) -> None:
    """Take back the current round, and wait for `advance` rather than pair it again at once."""
    tournament, round = docket.tournament, docket.tournament.round
    docket.require("running")
    _check_round(docket, seen)
    # A round robin keeps its schedule, unless it goes back to before the start.
    keep = docket.settings.format == "round_robin" and round > 1
    which = pairings.c.round == round if keep else pairings.c.round >= round
    fixtures = find_fixtures(docket.conn, docket.id, which)
    if played := next((each for each in fixtures if play.begun(docket.conn, each)), None):
        raise Conflict(
            f"Round {round} cannot be undone: play has begun or a result stands at "
            f"{results.describe(docket, played)}."
        )
    if keep:
        for fixture in (fixture for fixture in fixtures if fixture.table):
            play.stop(docket.conn, fixture)
            docket.change_fixture(
                fixture, state="scheduled", result=None, matches=(), match_id=None
            )
    else:
        docket.remove_fixtures(fixtures)
    tournament.round = tournament.through = max(round - 1, 0)
    tournament.waiting, tournament.note = True, None
    if round <= 1:
        _reopen(docket)
    docket.log("round_undone", f"Round {round} was undone.", reason)


def _reopen(docket: Docket) -> None:
    tournament = docket.tournament
    tournament.status, tournament.started_at, tournament.rounds = "open", None, 0
    tournament.waiting = tournament.paused = False
    tournament.settings = docket.settings.model_copy(update={"starts_at": None})
    ours, why = entries.c.tournament_id == docket.id, entries.c.left_because
    for entry in find_entries(docket.conn, docket.id, why == "withdrew"):
        docket.unname(entry, "Removed entry")
    docket.conn.execute(delete(entries).where(ours, why == "withdrew"))
    back = update(entries).where(ours, why == "not_checked_in").values(left_because=None)
    docket.conn.execute(back)
    docket.conn.execute(update(entries).where(ours).values(in_field=_HERE))


def _check_round(docket: Docket, seen: int | None) -> None:
    if seen not in (None, docket.tournament.round):
        raise Conflict(f"The tournament is in round {docket.tournament.round}, not {seen}.")


def pause(docket: Docket, reason: str | None) -> None:
    """Nobody's grace period runs out during a pause; each begins afresh after it."""
    docket.require("running")
    if docket.tournament.paused:
        return
    docket.tournament.paused = True
    _grant_grace(docket, _LONGEST_PAUSE)
    docket.log("paused", "The tournament was paused.", reason)


def resume(docket: Docket, reason: str | None) -> None:
    docket.require("running")
    if docket.tournament.paused:
        docket.tournament.paused = False
        _grant_grace(docket, docket.settings.grace_seconds * SECOND)
        docket.log("resumed", "The tournament was resumed.", reason)


def _grant_grace(docket: Docket, span: int) -> None:
    open_ = find_fixtures(docket.conn, docket.id, in_play())
    # In the order in which moves lock matches, so that the two cannot deadlock.
    for match_id in sorted(fixture.match_id for fixture in open_ if fixture.match_id):
        docket.play.extend_grace(docket.conn, match_id, docket.now + span)


def cancel(docket: Docket, reason: str | None) -> None:
    tournament = docket.tournament
    if tournament.status == "cancelled":
        return
    docket.require("open", "running")
    for fixture in find_fixtures(docket.conn, docket.id, in_play()):
        play.stop(docket.conn, fixture)
        docket.change_fixture(fixture, state="scheduled", match_id=None)
    tournament.status, tournament.finished_at = "cancelled", docket.now
    tournament.paused = tournament.waiting = False
    tournament.note = reason
    players = [e.account_id for e in find_entries(docket.conn, docket.id, _HERE) if e.account_id]
    docket.notices.send(docket.conn, players, "tournament_cancelled", tournament=docket.id)
    docket.log("cancelled", "The tournament was cancelled.", reason)
