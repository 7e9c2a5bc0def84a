"""Adding entries, and what happens to them."""

from pathlib import Path
from typing import Annotated

import typer

from dicehall_client.cli.common import DEFAULT_PROFILE, DEFAULT_SERVER, Profile, Server, fail, say
from dicehall_client.cli.tournament import display
from dicehall_client.cli.tournament.lookup import Reason, Which, Who, WhoOrMe, look_up

Names = Annotated[list[str], typer.Argument(metavar="NAME...")]
Column = Annotated[str | None, typer.Option(help="A heading, or a number from 1; 0 for none.")]


def enter(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Enter yourself, or come back after withdrawing."""
    with look_up(which, server, profile) as lookup:
        entry = lookup.calls.enter(lookup.id)
        say(f"{entry.name} is entered as seed {entry.seed}.")


def add(
    which: Which, names: Names, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Add people by name, late arrivals too. They need no account."""
    with look_up(which, server, profile) as lookup:
        for name in names:
            entry = lookup.calls.add(lookup.id, name)
            say(f"{entry.name} is entered as seed {entry.seed}. Claim link: {entry.claim_url}")


def add_bots(
    which: Which,
    level: Annotated[str, typer.Argument(help="casual, greedy, expert or master.")],
    count: Annotated[int, typer.Argument(help="How many.")] = 1,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Add computer players."""
    with look_up(which, server, profile) as lookup:
        lookup.calls.add_bots(lookup.id, level, count)
        display.status(lookup.state())


def import_entries(
    which: Which,
    file: Annotated[Path, typer.Argument(help="CSV, .xlsx, or a name on each line.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what it holds.")] = False,
    encoding: Annotated[
        str | None, typer.Option(help="If not UTF or Windows-1252: cp1251.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="A workbook's sheet.")] = None,
    header_row: Annotated[int | None, typer.Option(help="Its number; 0 if none.")] = None,
    name_column: Column = None,
    surname_column: Column = None,
    rating_column: Column = None,
    seed_column: Column = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Add every entry of a spreadsheet, or none."""
    try:
        content = file.read_bytes()
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    with look_up(which, server, profile) as lookup:
        answer = lookup.calls.import_entries(
            lookup.id,
            content,
            dry_run=dry_run,
            encoding=encoding,
            worksheet=sheet,
            header_row=header_row,
            name_column=name_column,
            surname_column=surname_column,
            rating_column=rating_column,
            seed_column=seed_column,
        )
    if dry_run:
        rows = ((entry.seed, entry.name, entry.rating) for entry in answer.entries)
        display.columns(("Seed", "Name", "Rating"), rows)
    else:
        display.links(answer.entries)
    taken = [
        f"{column.heading or column.number} as {column.role.replace('_', ' ')}"
        for column in answer.columns
        if column.role not in (None, "email")
    ]
    say(f"Columns taken: {', '.join(taken)}")
    if answer.ignored_columns:
        say(f"Ignored columns: {', '.join(answer.ignored_columns)}")
    for warning in answer.warnings:
        say(warning)
    say(f"Entries {'that would be added' if dry_run else 'added'}: {len(answer.entries)}")


def show(which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE) -> None:
    """List the entries."""
    with look_up(which, server, profile, need_login=False) as lookup:
        rows = []
        for entry in lookup.entries:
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
    no_rating: Annotated[bool, typer.Option("--no-rating", help="Clear the rating.")] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Change an entry's name, rating or seed."""
    flags = {"name": name, "rating": rating, "seed": seed}
    given = {flag: value for flag, value in flags.items() if value is not None}
    if not (changes := {**given, "rating": None} if no_rating else given):
        fail("Give --name, --rating or --seed.")
    with look_up(which, server, profile) as lookup:
        entry = lookup.calls.update_entry(lookup.id, lookup.entry(who).id, **changes)
        say(f"{entry.name} is seed {entry.seed}.")


def seed(
    which: Which, names: Names, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Make these entries the top seeds, in order."""
    with look_up(which, server, profile) as lookup:
        top = [lookup.entry(name) for name in names]
        was = lookup.state().seeding
        lookup.calls.seed(lookup.id, [entry.id for entry in top])
        if was != "manual":
            say(f"The others were seeded by {was}, which is now off for any who enter later.")
        display.columns(("Seed", "Name"), ((n, entry.name) for n, entry in enumerate(top, 1)))


def check_in(
    which: Which,
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take the check-in back.")] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Check entries in, or yourself."""
    with look_up(which, server, profile) as lookup:
        for entry in [lookup.entry(name) for name in names or ()] or [lookup.entry(None)]:
            (lookup.calls.check_out if undo else lookup.calls.check_in)(lookup.id, entry.id)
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
    with look_up(which, server, profile) as lookup:
        entry = lookup.entry(who)
        if undo:
            lookup.calls.cancel_bye(lookup.id, entry.id, round)
            say(f"{entry.name} plays round {round}.")
        else:
            lookup.calls.request_bye(lookup.id, entry.id, round, 0.5 if half else 0)
            say(f"{entry.name} sits out round {round}, for {'half a point' if half else '0'}.")


def withdraw(
    which: Which,
    who: WhoOrMe = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Withdraw an entry. It forfeits a pairing that is still open."""
    with look_up(which, server, profile) as lookup:
        entry = lookup.entry(who)
        lookup.calls.withdraw(lookup.id, entry.id)
        say(f"{entry.name} is withdrawn.")


def disqualify(
    which: Which,
    who: Who,
    reason: Annotated[str, typer.Option(help="Why, for the audit log.")],
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Withdraw an entry and rank it last."""
    with look_up(which, server, profile) as lookup:
        entry = lookup.calls.disqualify(lookup.id, lookup.entry(who).id, reason)
        say(f"{entry.name} is disqualified.")


def reinstate(
    which: Which,
    who: Who,
    reason: Reason = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Bring back an entry that left."""
    with look_up(which, server, profile) as lookup:
        say(f"{lookup.calls.reinstate(lookup.id, lookup.entry(who).id, reason).name} is back.")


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
