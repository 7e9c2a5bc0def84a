"""What an organiser does to a whole tournament: settings, start, rounds, pause, cancel."""

from sqlalchemy import delete, update

from dicehall.errors import Conflict, InvalidRequest
from dicehall.pairing.model import Unplayable
from dicehall.storage.tables.tournaments import entries, pairings
from dicehall.times import DAY, SECOND
from dicehall.tournaments import entering, play, results, seeding, settings
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import count_active, find_entries, find_fixtures, in_play
from dicehall.tournaments.requests import TournamentChanges
from dicehall.tournaments.stages import Stage

_ACTIVE = entries.c.left_because.is_(None)
_LONGEST_PAUSE = 3650 * DAY


def change(edit: TournamentEdit, changes: TournamentChanges) -> None:
    tournament, stage = edit.tournament, edit.tournament.stages[0]
    edit.require("open", "running", "finished")
    common, chosen = settings.merged(tournament, changes, edit.now)
    old = dict(edit.settings) | settings.of_stage(stage)
    new = dict(common) | settings.of_stage(chosen)
    changed = [name for name, value in new.items() if value != old[name]]
    live = (*settings.LIVE, *chosen.format.live_settings)
    if tournament.status != "open" and (fixed := [name for name in changed if name not in live]):
        raise Conflict(f"Once the tournament has started, {', '.join(fixed)} cannot change.")
    if not changed:
        return
    tournament.settings, stage.format, stage.tiebreaks = common, chosen.format, chosen.tiebreaks
    entering.check_room(edit, count_active(edit.conn, edit.id))
    if "game" in changed:
        entering.check_bots_can_play(edit)
    if tournament.status != "open":
        if "rounds" in changed:
            _change_rounds(edit, stage)
        if "advance" in changed:
            tournament.through = max(tournament.round, 1) if common.advance == "manual" else None
            tournament.waiting = False
    edit.log("settings_changed", f"These settings changed: {', '.join(changed)}.")


def _change_rounds(edit: TournamentEdit, stage: Stage) -> None:
    tournament, rounds = edit.tournament, stage.format.chosen_rounds
    if rounds is None or stage.rounds_before + rounds < tournament.round:
        raise InvalidRequest(f"rounds: it must be at least {tournament.round}, the current round.")
    if rounds > stage.rounds:
        _count_rounds(edit, stage, len(find_entries(edit.conn, edit.id, entries.c.in_field)))
        tournament.status, tournament.finished_at = "running", None
    stage.rounds = rounds


def _count_rounds(edit: TournamentEdit, stage: Stage, field: int) -> int:
    hint = " Only those who have checked in count." * edit.settings.check_in
    if field < 2:
        raise Conflict(f"A tournament needs at least 2 entries, and this one has {field}.{hint}")
    try:
        return stage.format.count_rounds(field)
    except Unplayable as error:
        raise Conflict(f"{error}{hint}") from None


def start(edit: TournamentEdit) -> None:
    """Fix the field and its seeds; the director pairs it. It refuses before it changes anything."""
    tournament = edit.tournament
    if tournament.status == "running":
        return
    edit.require("open")
    active = find_entries(edit.conn, edit.id, _ACTIVE)
    absent = [entry for entry in active if edit.settings.check_in and not entry.checked_in]
    stage = tournament.stage
    stage.rounds = _count_rounds(edit, stage, len(active) - len(absent))
    stage.started_at = edit.now
    for entry in absent:
        edit.change_entry(entry, left_because="not_checked_in", in_field=False)
    seeding.at_start(edit)
    tournament.status, tournament.started_at, tournament.note = "running", edit.now, None
    tournament.through = 1 if edit.settings.advance == "manual" else None
    edit.log("started", f"The tournament started with {len(active) - len(absent):,} entries.")


def start_on_schedule(edit: TournamentEdit) -> None:
    try:
        start(edit)
    except Conflict as refusal:
        edit.tournament.note = f"It did not start on schedule. {refusal.detail}"
        edit.tournament.settings = edit.settings.model_copy(update={"starts_at": None})
        edit.log("start_failed", edit.tournament.note)


def advance(edit: TournamentEdit, seen: int | None) -> None:
    tournament = edit.tournament
    edit.require("running")
    _check_round(edit, seen)
    if tournament.paused:
        raise Conflict("The tournament is paused. Resume it first.")
    if open_ := find_fixtures(edit.conn, edit.id, in_play()):
        more = f" and {len(open_) - 1:,} more" * (len(open_) > 1)
        raise Conflict(f"There is no result yet for {results.describe(edit, open_[0])}{more}.")
    tournament.through = tournament.round + 1 if edit.settings.advance == "manual" else None
    tournament.waiting = False
    edit.log("advanced", f"Round {tournament.round + 1} was called.")


def undo(edit: TournamentEdit, seen: int | None, reason: str | None) -> None:
    """Take back the current round, and wait for `advance` rather than pair it again at once."""
    tournament, round = edit.tournament, edit.tournament.round
    edit.require("running")
    _check_round(edit, seen)
    # A schedule is kept, unless the stage goes back to before its start.
    keep = edit.format.schedules_ahead and round > tournament.stage.rounds_before + 1
    which = pairings.c.round == round if keep else pairings.c.round >= round
    fixtures = find_fixtures(edit.conn, edit.id, which)
    if played := next((each for each in fixtures if play.begun(edit.conn, each)), None):
        raise Conflict(
            f"Round {round} cannot be undone: play has begun or a result stands at "
            f"{results.describe(edit, played)}."
        )
    if keep:
        for fixture in (fixture for fixture in fixtures if fixture.table):
            play.stop(edit.conn, fixture)
            edit.change_fixture(
                fixture, state="scheduled", result=None, matches=(), match_id=None, reports={}
            )
    else:
        edit.remove_fixtures(fixtures)
    tournament.round = tournament.through = max(round - 1, 0)
    tournament.waiting, tournament.note = True, None
    if round <= 1:
        _reopen(edit)
    edit.log("round_undone", f"Round {round} was undone.", reason)


def _reopen(edit: TournamentEdit) -> None:
    tournament = edit.tournament
    tournament.status, tournament.started_at = "open", None
    tournament.stage.rounds, tournament.stage.started_at = 0, None
    tournament.waiting = tournament.paused = False
    tournament.settings = edit.settings.model_copy(update={"starts_at": None})
    ours, why = entries.c.tournament_id == edit.id, entries.c.left_because
    for entry in find_entries(edit.conn, edit.id, why == "withdrew"):
        edit.remove_name(entry, "Removed entry")
    edit.conn.execute(delete(entries).where(ours, why == "withdrew"))
    back = update(entries).where(ours, why == "not_checked_in").values(left_because=None)
    edit.conn.execute(back)
    edit.conn.execute(update(entries).where(ours).values(in_field=_ACTIVE))


def _check_round(edit: TournamentEdit, seen: int | None) -> None:
    if seen not in (None, edit.tournament.round):
        raise Conflict(f"The tournament is in round {edit.tournament.round}, not {seen}.")


def pause(edit: TournamentEdit, reason: str | None) -> None:
    """Nobody's grace period runs out during a pause; each begins afresh after it."""
    edit.require("running")
    if edit.tournament.paused:
        return
    edit.tournament.paused = True
    _grant_grace(edit, _LONGEST_PAUSE)
    edit.log("paused", "The tournament was paused.", reason)


def resume(edit: TournamentEdit, reason: str | None) -> None:
    edit.require("running")
    if edit.tournament.paused:
        edit.tournament.paused = False
        _grant_grace(edit, edit.settings.grace_seconds * SECOND)
        edit.log("resumed", "The tournament was resumed.", reason)


def _grant_grace(edit: TournamentEdit, span: int) -> None:
    open_ = find_fixtures(edit.conn, edit.id, in_play())
    # In the order in which moves lock matches, so that the two cannot deadlock.
    for match_id in sorted(fixture.match_id for fixture in open_ if fixture.match_id):
        edit.matches.extend_grace(edit.conn, match_id, edit.now + span)


def cancel(edit: TournamentEdit, reason: str | None) -> None:
    tournament = edit.tournament
    if tournament.status == "cancelled":
        return
    edit.require("open", "running")
    for fixture in find_fixtures(edit.conn, edit.id, in_play()):
        play.stop(edit.conn, fixture)
        edit.change_fixture(fixture, state="scheduled", match_id=None)
    tournament.status, tournament.finished_at = "cancelled", edit.now
    tournament.paused = tournament.waiting = False
    tournament.note = reason
    players = [e.account_id for e in find_entries(edit.conn, edit.id, _ACTIVE) if e.account_id]
    edit.notices.send(edit.conn, players, "tournament_cancelled", tournament=edit.id)
    edit.log("cancelled", "The tournament was cancelled.", reason)
