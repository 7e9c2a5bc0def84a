"""What an organiser does to a whole tournament: settings, start, rounds, pause, cancel."""

from sqlalchemy import delete, select, update

from dicehall.errors import Conflict, InvalidRequest
from dicehall.pairing.model import Unplayable
from dicehall.storage.tables.tournaments import entries, pairings
from dicehall.times import SECOND
from dicehall.tournaments import cuts, entering, mentions, play, results, seeding, settings, timer
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import (
    FIRST_BYE,
    count_active,
    count_fixtures,
    field_by_seed,
    find_entries,
    find_fixtures,
    holding_up,
    in_play,
)
from dicehall.tournaments.requests import TournamentChanges
from dicehall.tournaments.stages import Stage

_ACTIVE = entries.c.left_because.is_(None)


def change(edit: TournamentEdit, changes: TournamentChanges) -> None:
    tournament, stage = edit.tournament, edit.tournament.stages[0]
    edit.require("open", "running", "finished")
    common, stages = settings.merged(tournament, changes, edit.now)
    chosen, time_limit = stages[0], stage.format.time_limit
    old = dict(edit.settings) | settings.of_stages(tournament.stages)
    new = dict(common) | settings.of_stages(stages)
    changed = [name for name, value in new.items() if value != old[name]]
    live = (*settings.LIVE, *(chosen.format.live_settings if tournament.stage is stage else ()))
    if tournament.status != "open" and (fixed := [name for name in changed if name not in live]):
        raise Conflict(f"Once the tournament has started, {', '.join(fixed)} cannot change.")
    if not changed:
        return
    tournament.settings, stage.format, stage.tiebreaks = common, chosen.format, chosen.tiebreaks
    entering.check_room(edit, count_active(edit.conn, edit.id))
    if "game" in changed:
        entering.check_bots_can_play(edit)
    if "then" in changed:
        _change_later_stages(edit, stages)
    if tournament.status != "open":
        if time_limit and chosen.format.time_limit:
            timer.extend(tournament, chosen.format.time_limit - time_limit)
        if "round_seconds" in changed and not edit.format.continuous:
            timer.restart(tournament, edit.now)
        if "rounds" in changed:
            _change_rounds(edit, stage)
        if "advance" in changed:
            begun = max(tournament.round, tournament.stage.rounds_before + 1)
            tournament.through = begun if common.advance == "manual" else None
            tournament.waiting = False
    edit.log("settings_changed", f"These settings changed: {', '.join(changed)}.")


def _change_later_stages(edit: TournamentEdit, stages: list[Stage]) -> None:
    """A stage that is added after the end takes the tournament up again, and waits at its cut."""
    tournament, begun = edit.tournament, edit.tournament.stage_number
    old, new = (
        list(map(settings.of_later_stage, each[1:begun])) for each in (tournament.stages, stages)
    )
    if old != new:
        raise Conflict(f"then: stage {begun} has begun, so only those after it can change.")
    tournament.stages[begun:] = stages[begun:]
    if tournament.status == "finished" or tournament.between_stages:
        tournament.reopen()
        tournament.note = None
        if tournament.next_stage:
            tournament.next_stage.cut = "held"


def _change_rounds(edit: TournamentEdit, stage: Stage) -> None:
    tournament, rounds = edit.tournament, stage.format.chosen_rounds
    if rounds is None or stage.rounds_before + rounds < tournament.round:
        raise InvalidRequest(f"rounds: it must be at least {tournament.round}, the current round.")
    if rounds > stage.rounds:
        _count_rounds(edit, stage, len(field_by_seed(edit.conn, edit.id)))
        tournament.reopen()
    stage.rounds = rounds


def _count_rounds(edit: TournamentEdit, stage: Stage, field: int) -> int:
    hint = " Only those who have checked in count." * edit.settings.check_in
    if field < (fewest := stage.format.fewest_entries):
        raise Conflict(
            f"A tournament needs at least {fewest} entries, and this one has {field}.{hint}"
        )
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
    came = select(entries.c.checked_in).where(entries.c.tournament_id == edit.id, _ACTIVE)
    active = list(edit.conn.scalars(came))
    absent = active.count(False) if edit.settings.check_in else 0
    stage = tournament.stage
    stage.rounds = _count_rounds(edit, stage, len(active) - absent)
    if absent:
        these = update(entries).where(
            entries.c.tournament_id == edit.id, _ACTIVE, ~entries.c.checked_in
        )
        edit.conn.execute(these.values(left_because="not_checked_in", in_field=False))
    seeding.at_start(edit)
    tournament.status, tournament.started_at = "running", edit.now
    cuts.begin_stage(edit, field_by_seed(edit.conn, edit.id))
    edit.log("started", f"The tournament started with {len(active) - absent:,} entries.")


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
    if tournament.between_stages:
        cuts.approve(edit)
        return
    _check_has_rounds(edit)
    is_last = 0 < tournament.stage.last_round <= tournament.round
    awaited = in_play() if is_last else holding_up()
    if open_ := count_fixtures(edit.conn, edit.id, awaited):
        [first] = find_fixtures(edit.conn, edit.id, awaited, limit=1)
        more = f" and {open_ - 1:,} more" * (open_ > 1)
        raise Conflict(f"There is no result yet for {results.describe(edit, first)}{more}.")
    # A bracket's current round stays that of a postponed pairing, while the others go on.
    reached = max(tournament.round, (tournament.through or 0) * edit.format.has_bracket)
    tournament.stage.called = called = reached + 1
    tournament.through = called if edit.settings.advance == "manual" else None
    tournament.waiting = False
    edit.log("advanced", f"Round {called} was called.")


def _check_has_rounds(edit: TournamentEdit) -> None:
    if edit.format.continuous:
        raise Conflict(f"There are no rounds to call or undo in {edit.format.in_sentence()}.")


def undo(edit: TournamentEdit, seen: int | None, reason: str | None) -> None:
    """Take back the current round, and wait for `advance` rather than pair it again at once."""
    tournament, stage, round = edit.tournament, edit.tournament.stage, edit.tournament.round
    edit.require("running")
    _check_round(edit, seen)
    _check_has_rounds(edit)
    # A schedule is kept, unless the stage goes back to before its start.
    is_first = round <= stage.rounds_before + 1
    keep = edit.format.schedules_ahead and not is_first
    which = pairings.c.round == round if keep else pairings.c.round >= round
    which &= pairings.c.stage == stage.number
    if played := play.first_begun(edit.conn, edit.id, which):
        raise Conflict(
            f"Round {round} cannot be undone: play has begun or a result stands at "
            f"{results.describe(edit, played)}."
        )
    if keep:
        play.stop_all(edit.conn, edit.id, which)
        unplayed = {"result": None, "matches": "[]", "match_id": None, "reports": "{}"}
        edit.change_fixtures(which, pairings.c.position < FIRST_BYE, state="scheduled", **unplayed)
    else:
        edit.remove_fixtures(which)
    tournament.reopen()
    tournament.round = tournament.through = max(round - 1, stage.rounds_before)
    tournament.waiting, tournament.note = True, None
    if is_first and stage.number == 1:
        _reopen(edit)
    elif is_first:
        stage.reset()
        stage.cut, tournament.stage_number = "held", stage.number - 1
    edit.log("round_undone", f"Round {round} was undone.", reason)


def _reopen(edit: TournamentEdit) -> None:
    tournament = edit.tournament
    tournament.status, tournament.started_at = "open", None
    tournament.stage.reset()
    tournament.waiting = tournament.paused = False
    tournament.settings = edit.settings.model_copy(update={"starts_at": None})
    ours, why = entries.c.tournament_id == edit.id, entries.c.left_because
    for entry in find_entries(edit.conn, edit.id, why == "withdrew"):
        mentions.remove_name(edit.conn, entry)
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
    timer.stop(edit.tournament, edit.uptime, edit.now)
    _grant_grace(edit, play.NO_DEADLINE_SECONDS)
    edit.log("paused", "The tournament was paused.", reason)


def resume(edit: TournamentEdit, reason: str | None) -> None:
    edit.require("running")
    if edit.tournament.paused:
        edit.tournament.paused = False
        timer.resume(edit.tournament, edit.now)
        _grant_grace(edit, play.grace_seconds(edit.tournament))
        edit.log("resumed", "The tournament was resumed.", reason)


def _grant_grace(edit: TournamentEdit, seconds: int) -> None:
    ours = pairings.c.tournament_id == edit.id
    edit.matches.grant_grace(edit.conn, edit.now + seconds * SECOND, ours, holding_up())


def cancel(edit: TournamentEdit, reason: str | None) -> None:
    tournament = edit.tournament
    if tournament.status == "cancelled":
        return
    edit.require("open", "running")
    play.stop_all(edit.conn, edit.id, in_play())
    edit.change_fixtures(in_play(), state="scheduled", match_id=None)
    tournament.status, tournament.finished_at = "cancelled", edit.now
    tournament.paused = tournament.waiting = False
    tournament.note = reason
    accounts = select(entries.c.account_id).where(entries.c.tournament_id == edit.id, _ACTIVE)
    players = filter(None, edit.conn.scalars(accounts).all())
    edit.notices.send(edit.conn, players, "tournament_cancelled", tournament=edit.id)
    edit.log("cancelled", "The tournament was cancelled.", reason)
