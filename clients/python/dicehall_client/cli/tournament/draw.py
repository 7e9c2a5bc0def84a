"""Who meets whom: cuts, keeping apart, swapping, postponing, and breaks from an arena."""

from typing import TYPE_CHECKING, Annotated

import typer

from dicehall_client.cli.common import DEFAULT_PROFILE, DEFAULT_SERVER, Profile, Server, fail, say
from dicehall_client.cli.tournament import display
from dicehall_client.cli.tournament.lookup import Reason, Which, Who, WhoOrMe, look_up

if TYPE_CHECKING:
    from dicehall_client.models.tournaments import Cut


def cut(
    which: Which,
    chosen: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ENTRY]...", help="To choose: everyone who goes on, best first."),
    ] = None,
    reason: Reason = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Show who goes on to the next stage, or choose them."""
    with look_up(which, server, profile, need_login=bool(chosen)) as lookup:
        if chosen:
            lookup.calls.choose_cut(lookup.id, [lookup.entry(who).id for who in chosen], reason)
        _show(lookup.calls.cut(lookup.id))


def _show(shown: "Cut") -> None:
    say(f"The cut to stage {shown.stage} is {shown.status}.")
    rows = (
        (row.rank, row.name, row.points, part + ", tied" * (row.entry_id in shown.tied))
        for part, listed in (("goes on", shown.qualifiers), ("reserve", shown.reserves))
        for row in listed
    )
    display.columns(("Rank", "Name", "Points", ""), rows)


def replace(
    which: Which,
    who: Who,
    by: Annotated[str | None, typer.Option(help="If left out, the first reserve.")] = None,
    reason: Reason = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Give a qualifier's place to another entry, after the cut is made."""
    with look_up(which, server, profile) as lookup:
        old, new = lookup.entry(who).id, by and lookup.entry(by).id
        _show(lookup.calls.replace_qualifier(lookup.id, old, new, reason))


def apart(
    which: Which,
    groups: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME,NAME]...", help="Every group that is not to meet."),
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Keep nobody apart.")] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Show or set which entries are kept apart."""
    with look_up(which, server, profile) as lookup:
        if groups and clear:
            fail("Give groups or --clear, not both.")
        ids = [[lookup.entry(who).id for who in group.split(",")] for group in groups or ()]
        calls = lookup.calls
        kept = calls.keep_apart(lookup.id, ids) if ids or clear else calls.apart(lookup.id)
        lines = [", ".join(lookup.entry(entry).name for entry in group) for group in kept.groups]
        for line in lines or ["Nobody is kept apart."]:
            say(line)
        display.warnings(kept.warnings)


def swap(
    which: Which,
    one: Who,
    other: Who,
    reason: Reason = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Have two entries change places in the current round."""
    with look_up(which, server, profile) as lookup:
        done = lookup.calls.swap(lookup.id, lookup.entry(one).id, lookup.entry(other).id, reason)
        display.pairings(done.pairings)
        display.warnings(done.warnings)


def postpone(
    which: Which,
    who: Who,
    round: Annotated[int | None, typer.Option(help="If left out, its earliest open one.")] = None,
    end: Annotated[bool, typer.Option("--end", help="Have it played now after all.")] = False,
    reason: Reason = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Let later rounds begin without an entry's pairing."""
    with look_up(which, server, profile) as lookup:
        listed = lookup.calls.pairings(lookup.id, round, entry=lookup.entry(who).id)
        if not (open_ := [p for p in listed if p.result is None and bool(p.postponed) == end]):
            fail(f"{who} has no such {'postponed' if end else 'open'} pairing.")
        if end:
            display.pairings([lookup.calls.end_postponement(lookup.id, open_[0].id)])
        else:
            display.pairings([lookup.calls.postpone(lookup.id, open_[0].id, reason)])


def pause_entry(
    which: Which,
    who: WhoOrMe = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Take a break from an arena."""
    with look_up(which, server, profile) as lookup:
        say(f"{lookup.calls.pause_entry(lookup.id, lookup.entry(who).id).name} is paused.")


def resume_entry(
    which: Which,
    who: WhoOrMe = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Be paired again in an arena."""
    with look_up(which, server, profile) as lookup:
        say(f"{lookup.calls.resume_entry(lookup.id, lookup.entry(who).id).name} is back.")


COMMANDS = {
    "cut": cut,
    "replace": replace,
    "apart": apart,
    "swap": swap,
    "postpone": postpone,
    "pause-entry": pause_entry,
    "resume-entry": resume_entry,
}
