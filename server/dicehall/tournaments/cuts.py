"""From one stage to the next: who goes on, and the organiser's say in it."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from dicehall.errors import Conflict, InvalidRequest, NotFound
from dicehall.pairing import apart
from dicehall.pairing.cut import Cut, cut
from dicehall.pairing.model import Unplayable
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments import draw, tallies, timer
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.mentions import mention
from dicehall.tournaments.records import Fixture, Tournament, find_entry
from dicehall.tournaments.snapshot import Snapshot
from dicehall.tournaments.stages import Stage


def stage_after_cut(tournament: Tournament, number: int | None) -> Stage:
    """The stage with this number; by default the next, or else the last."""
    number = number or min(tournament.stage_number + 1, len(tournament.stages))
    if not 1 < number <= len(tournament.stages):
        raise NotFound(f"No cut leads to a stage {number}. The setting `then` adds later stages.")
    return tournament.stages[number - 1]


def by_results(snapshot: Snapshot, stage: Stage) -> Cut:
    """Whom the results send to a stage. One that went on stays eligible even if it has left."""
    assert stage.take is not None
    eligible = {entry.id for entry in snapshot.entries.values() if entry.active}
    if stage.started_at is not None:
        eligible.update(stage.qualifiers or ())
    return cut(snapshot.standings_of(stage.number - 1), stage.take, eligible)


def current(snapshot: Snapshot, stage: Stage) -> Cut:
    """The cut as it was made, or as it would be made now."""
    earned = by_results(snapshot, stage)
    if stage.qualifiers is None:
        return earned
    rows = {row.entry: row for row in (*earned.qualifiers, *earned.reserves)}
    chosen = [rows.pop(entry) for entry in stage.qualifiers if entry in rows]
    # Reserves fill the places of those who were chosen and have left since.
    gone = len(stage.qualifiers) - len(chosen)
    others = list(rows.values())
    return Cut(chosen + others[:gone], others[gone:], [])


def may_be_made(tournament: Tournament, proposed: Cut) -> bool:
    assert tournament.next_stage is not None
    if tournament.next_stage.cut != "automatic":
        return tournament.next_stage.cut == "approved"
    settings = tournament.settings
    needs_word = settings.confirm_cuts or settings.advance == "manual" or proposed.tied
    return len(proposed.qualifiers) < 2 or not needs_word


def begin_stage(edit: TournamentEdit, field: Sequence[str]) -> None:
    """Start the tournament's current stage with these entries, in seed order."""
    tournament, stage = edit.tournament, edit.tournament.stage
    stage.started_at = stage.round_began_at = edit.now
    order = list(field)
    if tournament.apart:
        meetings = stage.format.first_meetings(len(field))
        order = apart.spread(field, meetings, apart.avoided(tournament.apart))
    if stage.number > 1 or order != list(field):
        stage.qualifiers = order
    if stage.format.continuous and stage.number > 1:
        tallies.clear(edit.conn, edit.id)
    tournament.through = tournament.round + 1 if edit.settings.advance == "manual" else None
    tournament.waiting, tournament.note = False, None
    timer.restart(tournament, edit.now)


def make(edit: TournamentEdit, proposed: Cut) -> None:
    tournament, stage = edit.tournament, edit.tournament.next_stage
    assert stage is not None
    field = [row.entry for row in proposed.qualifiers]
    if len(field) < 2:
        tournament.finish(edit.now)
        tournament.note = "It ended early, as fewer than two entries remained."
        return
    try:
        stage.rounds = stage.format.count_rounds(len(field))
    except Unplayable as error:
        stage.cut, tournament.waiting = "held", True
        tournament.note = f"Stage {stage.number} cannot begin. {error}"
        return
    stage.rounds_before, tournament.stage_number = tournament.round, stage.number
    begin_stage(edit, field)
    edit.log("cut_made", f"{len(field):,} entries went on to stage {stage.number}.")


def wait(edit: TournamentEdit) -> None:
    edit.tournament.waiting = True


def approve(edit: TournamentEdit) -> None:
    assert edit.tournament.next_stage is not None
    edit.tournament.next_stage.cut, edit.tournament.waiting = "approved", False
    edit.log("advanced", f"Stage {edit.tournament.next_stage.number} was called.")


def choose(edit: TournamentEdit, chosen: Sequence[str], reason: str | None) -> None:
    tournament, stage = edit.tournament, edit.tournament.next_stage
    edit.require("running")
    if stage is None or not tournament.between_stages:
        raise Conflict("No cut is waiting. It can be chosen once its stage has every result.")
    if len(set(chosen)) < len(chosen) or not set(chosen) <= _eligible(edit, tournament.stage):
        raise InvalidRequest("entries: name active entries of this stage by their ids, each once.")
    if len(chosen) > (stage.take or 0):
        raise InvalidRequest(f"entries: {stage.take} go on. To take more, change `then` first.")
    stage.qualifiers, stage.chosen_by_hand, stage.cut = list(chosen), True, "held"
    edit.log("cut_chosen", f"The entries of stage {stage.number} were chosen by hand.", reason)


def replace_qualifier(edit: TournamentEdit, old: str, new: str | None, reason: str | None) -> None:
    tournament, stage = edit.tournament, edit.tournament.stage
    edit.require("running", "finished")
    qualifiers = stage.qualifiers or ()
    if stage.number == 1 or find_entry(edit.conn, edit.id, old).id not in qualifiers:
        raise Conflict("That entry has not come through a cut into the current stage.")
    if new is None:
        raise Conflict("There is no reserve: every other entry has left.")
    if new in qualifiers or new not in _eligible(edit, tournament.stages[stage.number - 2]):
        raise InvalidRequest("by: name an active entry of the stage before that did not go on.")
    draw.substitute(edit, old, new)
    stage.chosen_by_hand = True
    text = f"{mention(new)} took the place of {mention(old)} in stage {stage.number}."
    edit.log("qualifier_replaced", text, reason, entry_id=old)


def _eligible(edit: TournamentEdit, stage: Stage) -> set[str]:
    active = (entries.c.tournament_id == edit.id, entries.c.left_because.is_(None))
    ids = set(edit.conn.scalars(select(entries.c.id).where(*active, entries.c.in_field)))
    return ids if stage.qualifiers is None else ids.intersection(stage.qualifiers)


def effect_of_correction(snapshot: Snapshot, before: Fixture, after: Fixture) -> str:
    """What a corrected result would have meant for the cut after its stage, which is made."""
    stage = snapshot.tournament.stages[before.stage]
    old, new = (by_results(snapshot.with_fixture(each), stage) for each in (before, after))
    was, now = ([row.entry for row in each.qualifiers] for each in (old, new))

    def names(these: Sequence[str], but: Collection[str]) -> str:
        return " and ".join(snapshot.entries[entry].name for entry in these if entry not in but)

    if set(was) != set(now):
        change = f"{names(now, set(was))} would have gone on instead of {names(was, set(now))}"
    elif new.tied and not old.tied:
        change = f"{names(new.tied, ())} would have tied for the last place"
    elif was != now:
        change = "the same entries would have gone on, but seeded differently"
    else:
        return f"This result would not have changed the cut to stage {stage.number}."
    return (
        f"With this result, {change}. Stage {stage.number} stays as it is, unless you replace a "
        "qualifier or undo its first round."
    )
