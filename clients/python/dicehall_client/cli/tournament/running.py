"""Starting, steering and ending a tournament, and entering its results."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from dicehall_client.cli.common import DEFAULT_PROFILE, DEFAULT_SERVER, Profile, Server, fail, say
from dicehall_client.cli.tournament import display
from dicehall_client.cli.tournament import draw as draw_commands
from dicehall_client.cli.tournament.lookup import Lookup, Reason, Which, Who, look_up

if TYPE_CHECKING:
    from dicehall_client.models.tournaments import Pairing

_MOST_TO_PRINT = 64


def start(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Close entry and pair round 1."""
    with look_up(which, server, profile) as lookup:
        lookup.calls.start(lookup.id)
        _announce(lookup)


def advance(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Begin the next round, or make the cut that is waiting."""
    with look_up(which, server, profile) as lookup:
        lookup.calls.advance(lookup.id)
        _announce(lookup)


def _announce(lookup: Lookup) -> None:
    state = lookup.state()
    display.status(state)
    listed = lookup.calls.pairings(lookup.id, state.round, limit=_MOST_TO_PRINT)
    if listed.next is None:
        display.pairings(listed)


def result(
    which: Which,
    winner: Annotated[list[str] | None, typer.Option(help="Twice for a draw.")] = None,
    total: Annotated[
        list[str] | None, typer.Option(metavar="NAME=POINTS", help="For each; the highest wins.")
    ] = None,
    forfeit: Annotated[list[str] | None, typer.Option(help="Who did not turn up.")] = None,
    draw: Annotated[
        bool,
        typer.Option("--draw", help="Between the top totals; without totals it needs --table."),
    ] = False,
    table: Annotated[int | None, typer.Option(help="If left out, where those named sit.")] = None,
    round: Annotated[int | None, typer.Option(help="If left out, the current one.")] = None,
    reason: Annotated[str | None, typer.Option(help="Needed to change a result.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask about an odd result.")] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Enter or correct a result."""
    with look_up(which, server, profile) as lookup:
        winners = [lookup.entry(name).id for name in winner or ()]
        forfeits = [lookup.entry(name).id for name in forfeit or ()]
        totals = {lookup.entry(name).id: points for name, points in map(_total, total or ())}
        before = lookup.state()
        if round is None and reason is not None and before.round > 1:
            # The next round may have been paired since the mistake was made.
            fail(f"Say which round this corrects, with --round. The current one is {before.round}.")
        named = {*winners, *forfeits, *totals}
        pairing = _find(lookup, round, before.round, table, named)
        if draw:
            winners = [entry for entry in pairing.entries if entry not in forfeits]
            winners = _level_at_the_top(winners, totals) if totals else winners
        enter = partial(
            lookup.calls.set_result,
            lookup.id,
            pairing.id,
            winners,
            forfeits=forfeits,
            totals=totals,
            reason=reason,
        )
        if is_odd := not yes and _beaten_winner(winners, totals):
            display.warnings(enter(dry_run=True).warnings)
            typer.confirm("Enter it all the same?", abort=True)
        entered = enter()
        say(f"Round {entered.round}, table {entered.table}: {display.outcome(entered)}.")
        display.warnings(() if is_odd else entered.warnings)
        after = lookup.state()
        if display.progress(after) != display.progress(before):
            display.status(after)


def _level_at_the_top(entries: list[str], totals: dict[str, int]) -> list[str]:
    best = [entry for entry in entries if totals.get(entry) == max(totals.values())]
    if len(best) < 2 < len(entries):
        fail("That is no draw: one total is the highest. Name those who drew with --winner.")
    return best if len(best) > 1 else entries


def _beaten_winner(winners: list[str], totals: dict[str, int]) -> bool:
    return any(totals[entry] < max(totals.values()) for entry in winners if entry in totals)


def _total(text: str) -> tuple[str, int]:
    name, _, points = text.rpartition("=")
    if not (name and points.strip().removeprefix("-").isdecimal()):
        fail(f"Write {text!r} as NAME=POINTS, with a whole number.")
    return name, int(points)


def _find(
    lookup: Lookup, round: int | None, now: int, table: int | None, named: set[str]
) -> "Pairing":
    if table is None and not named:
        fail("Give --winner, --total or --forfeit, or --table with --draw.")
    if table is None:
        listed = lookup.calls.pairings(lookup.id, round, entry=min(named))
    else:
        listed = [p for p in lookup.calls.pairings(lookup.id, round) if p.table == table]
    fitting: list[Pairing] = [p for p in listed if named <= set(p.entries)]
    # In a knockout, pairings of several rounds are open at once.
    playing = sorted((p for p in fitting if p.status == "playing"), key=lambda p: bool(p.postponed))
    found = playing or [p for p in fitting if p.round == (round or now)]
    if not found:
        fail(f"No pairing of round {round or now} fits that. See `dicehall tournament pairings`.")
    return found[0]


def clear(
    which: Which,
    who: Who,
    round: Annotated[int | None, typer.Option(help="If left out, that of its last result.")] = None,
    reason: Reason = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Take back the result of an entry's pairing, which is then unplayed."""
    with look_up(which, server, profile) as lookup:
        listed = lookup.calls.pairings(lookup.id, round, entry=lookup.entry(who).id)
        if not (decided := [p for p in listed if p.result and not p.bye]):
            fail(f"{who} has no such result.")
        display.pairings([lookup.calls.clear_result(lookup.id, decided[-1].id, reason)])


def undo(
    which: Which,
    reason: Reason = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Take back the current round, if none of it has been played."""
    with look_up(which, server, profile) as lookup:
        display.status(lookup.calls.undo(lookup.id, reason=reason))


def pause(
    which: Which,
    reason: Reason = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Hold back new rounds and matches. Those in play go on."""
    with look_up(which, server, profile) as lookup:
        display.status(lookup.calls.pause(lookup.id, reason))


def resume(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Go on after a pause."""
    with look_up(which, server, profile) as lookup:
        display.status(lookup.calls.resume(lookup.id))


def cancel(
    which: Which,
    reason: Reason = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """End the tournament for good, and stop its matches."""
    with look_up(which, server, profile) as lookup:
        if not yes:
            display.status(lookup.state())
            typer.confirm("Cancel it for good?", abort=True)
        display.status(lookup.calls.cancel(lookup.id, reason))


COMMANDS = {
    "start": start,
    "result": result,
    "clear": clear,
    "advance": advance,
    "undo": undo,
    "pause": pause,
    "resume": resume,
    "cancel": cancel,
    **draw_commands.COMMANDS,
}
