"""Adding entries, and what happens to them."""

from pathlib import Path
from typing import Annotated

import typer

from dicehall_client.cli.session import DEFAULT_PROFILE, DEFAULT_SERVER, Profile, Server, fail, say
from dicehall_client.cli.tournament import display
from dicehall_client.cli.tournament.desk import Reason, Which, Who, WhoOrMe, desk

Names = Annotated[list[str], typer.Argument(metavar="NAME...")]


def enter(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Enter yourself."""
    with desk(which, server, profile) as at:
        entry = at.calls.enter(at.id)
        say(f"{entry.name} is entered as seed {entry.seed}.")


def add(
    which: Which, names: Names, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Add people by name, late arrivals too. They need no account."""
    with desk(which, server, profile) as at:
        for name in names:
            entry = at.calls.add(at.id, name)
            say(f"{entry.name} is entered as seed {entry.seed}. Claim link: {entry.claim_url}")


def add_bots(
    which: Which,
    level: Annotated[str, typer.Argument(help="casual, greedy, expert or master.")],
    count: Annotated[int, typer.Argument(help="How many.")] = 1,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Add computer players."""
    with desk(which, server, profile) as at:
        at.calls.add_bots(at.id, level, count)
        display.status(at.state())


def import_entries(
    which: Which,
    file: Annotated[
        Path, typer.Argument(help="CSV with a name column; seed and rating if you like.")
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what it holds.")] = False,
    encoding: Annotated[
        str | None, typer.Option(help="If not UTF or Windows-1252: cp1251.")
    ] = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Add every entry of a spreadsheet, or none."""
    try:
        content = file.read_bytes()
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    with desk(which, server, profile) as at:
        answer = at.calls.import_entries(at.id, content, dry_run=dry_run, encoding=encoding)
    if dry_run:
        rows = ((entry.seed, entry.name, entry.rating) for entry in answer.entries)
        display.columns(("Seed", "Name", "Rating"), rows)
    else:
        display.links(answer.entries)
    if answer.ignored_columns:
        say(f"Ignored columns: {', '.join(answer.ignored_columns)}")
    for warning in answer.warnings:
        say(warning)
    say(f"Entries {'that would be added' if dry_run else 'added'}: {len(answer.entries)}")


def show(which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE) -> None:
    """List the entries."""
    with desk(which, server, profile, need_login=False) as at:
        rows = []
        for entry in at.entries:
            notes = [
                (entry.left_because or "").replace("_", " "),
                "checked in" * (entry.checked_in and not entry.bot),
                "claimed" * bool(entry.claimable and entry.account_id),
                *(f"bye in round {bye.round}" for bye in entry.byes),
            ]
            rows.append((entry.seed, entry.name, entry.rating, ", ".join(filter(None, notes))))
        display.columns(("Seed", "Name", "Rating", "Notes"), rows)


def edit(
    which: Which,
    who: Who,
    name: str | None = None,
    rating: float | None = None,
    seed: int | None = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Change an entry's name, rating or seed."""
    flags = {"name": name, "rating": rating, "seed": seed}
    if not (changes := {flag: value for flag, value in flags.items() if value is not None}):
        fail("Give --name, --rating or --seed.")
    with desk(which, server, profile) as at:
        entry = at.calls.update_entry(at.id, at.entry(who).id, **changes)
        say(f"{entry.name} is seed {entry.seed}.")


def seed(
    which: Which, names: Names, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Make these entries the top seeds, in order."""
    with desk(which, server, profile) as at:
        top = [at.entry(name) for name in names]
        at.calls.seed(at.id, [entry.id for entry in top])
        display.columns(("Seed", "Name"), ((n, entry.name) for n, entry in enumerate(top, 1)))


def check_in(
    which: Which,
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take the check-in back.")] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Check entries in, or yourself."""
    with desk(which, server, profile) as at:
        for entry in [at.entry(name) for name in names or ()] or [at.entry(None)]:
            (at.calls.check_out if undo else at.calls.check_in)(at.id, entry.id)
            say(f"{entry.name} is {'not ' * undo}checked in.")


def bye(
    which: Which,
    round: Annotated[int, typer.Option(help="A round that is not yet paired.")],
    who: WhoOrMe = None,
    half: Annotated[bool, typer.Option("--half", help="For half a point, not 0.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take the request back.")] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Have an entry sit out a round."""
    with desk(which, server, profile) as at:
        entry = at.entry(who)
        if undo:
            at.calls.cancel_bye(at.id, entry.id, round)
            say(f"{entry.name} plays round {round}.")
        else:
            at.calls.request_bye(at.id, entry.id, round, 0.5 if half else 0)
            say(f"{entry.name} sits out round {round}, for {'half a point' if half else '0'}.")


def withdraw(
    which: Which,
    who: WhoOrMe = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Withdraw an entry. It forfeits a pairing that is still open."""
    with desk(which, server, profile) as at:
        entry = at.entry(who)
        at.calls.withdraw(at.id, entry.id)
        say(f"{entry.name} is withdrawn.")


def disqualify(
    which: Which,
    who: Who,
    reason: Annotated[str, typer.Option(help="Why, for the audit log.")],
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Withdraw an entry and rank it last."""
    with desk(which, server, profile) as at:
        say(f"{at.calls.disqualify(at.id, at.entry(who).id, reason).name} is disqualified.")


def reinstate(
    which: Which,
    who: Who,
    reason: Reason = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Bring back an entry that left."""
    with desk(which, server, profile) as at:
        say(f"{at.calls.reinstate(at.id, at.entry(who).id, reason).name} is back.")


COMMANDS = {
    "enter": enter,
    "add": add,
    "add-bots": add_bots,
    "import": import_entries,
    "entries": show,
    "edit": edit,
    "seed": seed,
    "check-in": check_in,
    "bye": bye,
    "withdraw": withdraw,
    "disqualify": disqualify,
    "reinstate": reinstate,
}
