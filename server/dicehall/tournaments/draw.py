"""The organiser's hand in who meets whom: keeping apart, swapping and substituting."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, func, select

from dicehall.errors import Conflict, InvalidRequest
from dicehall.pairing import apart
from dicehall.pairing.model import Result, walkover
from dicehall.storage.tables.tournaments import entries, pairings
from dicehall.tournaments import play, results
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.mentions import mention
from dicehall.tournaments.records import (
    Fixture,
    any_fixture,
    count_active,
    entries_in,
    field_by_seed,
    find_entry,
    find_fixtures,
    find_tournament,
    in_play,
    involving,
)

_MEETINGS_NAMED = 5


def kept_apart(conn: Connection, tournament_id: str) -> list[list[str]]:
    """The groups, without the entries that have been removed since."""
    groups = find_tournament(conn, tournament_id).apart
    named = entries.c.id.in_({entry for group in groups for entry in group})
    known = set(conn.scalars(select(entries.c.id).where(named)))
    remaining = ([entry for entry in group if entry in known] for group in groups)
    return [group for group in remaining if len(group) > 1]


def keep_apart(edit: TournamentEdit, groups: Sequence[Sequence[str]]) -> list[str]:
    """Store the groups, and say what of it is already known to be impossible."""
    tournament = edit.tournament
    edit.require("open", "running")
    named = {entry for group in groups for entry in group}
    known = select(func.count()).where(entries.c.tournament_id == edit.id, entries.c.id.in_(named))
    if edit.conn.scalar(known) != len(named) or any(len(set(g)) < len(g) for g in groups):
        raise InvalidRequest("groups: name entries of this tournament by id, each once in a group.")
    tournament.apart = groups
    edit.log("apart_changed", f"Groups to keep apart: {len(groups)}.")
    if not groups:
        return []
    warnings = []
    format, field = edit.format, count_active(edit.conn, edit.id)
    if format.has_bracket:
        warnings.append("A knockout keeps entries apart in its first round only.")
    elif not format.continuous:
        places = len(format.first_meetings(field)) or -(-field // format.seats)
        if (largest := max(map(len, groups))) > places:
            warnings.append(
                f"A group of {largest} cannot be kept apart: with {field} entries, "
                f"{format.in_sentence()} can separate at most {places}."
            )
    if format.has_fixed_draw and tournament.status == "running":
        warnings.append("This stage's draw is already made, and stays as it is.")
    return warnings + _meetings_in_play(edit)


def _meetings_in_play(edit: TournamentEdit) -> list[str]:
    avoid = apart.avoided(edit.tournament.apart)
    fixtures = find_fixtures(edit.conn, edit.id, in_play())
    clashes = [fixture for fixture in fixtures if apart.clash(fixture.entries, avoid)]
    return [_not_apart(edit, fixture) for fixture in clashes[:_MEETINGS_NAMED]]


def _not_apart(edit: TournamentEdit, fixture: Fixture) -> str:
    return f"Entries that were to be kept apart meet at {results.describe(edit, fixture)}."


def swap(
    edit: TournamentEdit, a: str, b: str, reason: str | None
) -> tuple[list[Fixture], list[str]]:
    """The changed pairings of the round, and warnings about them."""
    tournament = edit.tournament
    edit.require("running")
    if edit.format.continuous or edit.format.dealt:
        raise Conflict(f"Entries cannot be swapped in {edit.format.in_sentence()}.")
    if a == b:
        raise InvalidRequest("entries: name two different entries.")
    where = [pairings.c.stage == tournament.stage_number, involving(a) | involving(b)]
    if not edit.format.has_fixed_draw:
        where.append(pairings.c.round == tournament.round)
    fixtures = find_fixtures(edit.conn, edit.id, *where)
    paired = {entry for each in fixtures if each.requested is None for entry in each.entries}
    for entry in (find_entry(edit.conn, edit.id, each) for each in (a, b)):
        if not entry.active or entry.id not in paired:
            raise Conflict(f"{entry.name} is not playing in round {tournament.round}.")
    changed = _change_places(edit, fixtures, {a: b, b: a})
    text = f"{mention(a)} and {mention(b)} changed places in round {tournament.round}."
    edit.log("swapped", text, reason)

    shown = [fixture for fixture in changed if fixture.round == tournament.round]
    avoid = apart.avoided(tournament.apart)
    warnings = [_not_apart(edit, each) for each in shown if apart.clash(each.entries, avoid)]
    rematches = (results.describe(edit, each) for each in shown if each.rematch)
    return shown, warnings + [f"There is now a rematch at {where}." for where in rematches]


def substitute(edit: TournamentEdit, old: str, new: str) -> None:
    """Put an entry in another's place for the whole of the current stage."""
    here = pairings.c.stage == edit.tournament.stage_number
    fixtures = find_fixtures(edit.conn, edit.id, here, involving(old))
    if fixtures and edit.format.continuous:
        raise Conflict("That entry has already been paired in this stage.")
    _change_places(edit, fixtures, {old: new})


def _change_places(
    edit: TournamentEdit, fixtures: Sequence[Fixture], moves: Mapping[str, str]
) -> list[Fixture]:
    tournament, stage = edit.tournament, edit.tournament.stage
    if played := next((each for each in fixtures if play.begun(edit.conn, each)), None):
        whole = " In this format they would change places in every round."
        raise Conflict(
            f"Play has begun or a result stands at {results.describe(edit, played)}."
            + whole * (stage.format.has_fixed_draw and len(moves) > 1)
        )
    if stage.format.has_fixed_draw or len(moves) == 1:
        field = stage.qualifiers or field_by_seed(edit.conn, edit.id)
        stage.qualifiers = [moves.get(entry, entry) for entry in field]
    changed = [_reseat(edit, fixture, moves) for fixture in fixtures]
    if stage.format.has_bracket:
        results.reroute(edit, stage)
    if tournament.status == "finished":
        tournament.note = None
    tournament.reopen()
    return changed


def _reseat(edit: TournamentEdit, fixture: Fixture, moves: Mapping[str, str]) -> Fixture:
    seats = tuple(moves.get(entry, entry) for entry in fixture.entries)
    fixture = edit.change_fixture(fixture, entries=seats)
    if fixture.requested is not None:
        return fixture
    people = entries_in(edit.conn, fixture).values()
    bots = all(entry.bot for entry in people)
    fixture = results.make_unplayed(
        edit, fixture, computers_only=bots, rematch=_is_rematch(edit, fixture)
    )
    result = walkover(seats, {entry.id for entry in people if entry.active})
    if fixture.is_bye:
        return edit.decide(fixture, result or Result(seats, source="bye"))
    return edit.decide(fixture, result) if result and fixture.state != "scheduled" else fixture


def _is_rematch(edit: TournamentEdit, fixture: Fixture) -> bool:
    if len(fixture.entries) != 2 or edit.format.has_fixed_draw or edit.format.ranks_by_totals:
        return False
    earlier = (pairings.c.stage == fixture.stage, pairings.c.round < fixture.round)
    return any_fixture(edit.conn, edit.id, *earlier, *map(involving, fixture.entries))
