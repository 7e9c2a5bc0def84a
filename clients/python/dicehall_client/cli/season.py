"""`dicehall season …`"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dicehall_client.cli.common import (
    DEFAULT_PROFILE,
    DEFAULT_SERVER,
    Profile,
    Server,
    connect,
    fail,
    say,
)
from dicehall_client.cli.tournament import display
from dicehall_client.cli.tournament.lookup import Lookup, save

if TYPE_CHECKING:
    from dicehall_client.blocking import BlockingClient

season = typer.Typer(no_args_is_help=True, help="Run a series of tournaments with one table.")

Which = Annotated[
    str, typer.Argument(metavar="SEASON", help="Its id, its link, or the name of one of yours.")
]
Who = Annotated[str, typer.Argument(metavar="MEMBER", help="A member's name.")]
Scoring = Annotated[str | None, typer.Option(help="place (the default), score or dice.")]
Places = Annotated[str | None, typer.Option(help="The points for each place, such as 10,6,3,1.")]
Attendance = Annotated[float | None, typer.Option(help="Points for each event played.")]
Best = Annotated[int | None, typer.Option(help="How many of a member's events count; 0 for all.")]
Visibility = Annotated[str | None, typer.Option(help="public, unlisted (the default) or private.")]


class _Found:
    def __init__(self, client: "BlockingClient", which: str) -> None:
        self.client = client
        self.calls: Any = client.seasons
        if found := re.fullmatch(r"(?:\S*/s/)?([0-9a-v]{24,})(?:/\S*)?", which.strip()):
            self.id: str = found[1]
            return
        mine = self.calls.mine() if client.token else []
        named = [each.id for each in mine if each.name.casefold() == which.strip().casefold()]
        if len(named) != 1:
            fail(f"{len(named)} of your seasons are called {which!r}. See `dicehall season list`.")
        self.id = named[0]

    def member(self, name: str) -> str:
        ids: dict[str, str] = {
            each.name.casefold(): each.id for each in self.calls.members(self.id)
        }
        found = ids.get(name.strip().casefold())
        return found or fail(f"No member is called {name!r}. See `dicehall season members`.")


@contextmanager
def _find(which: str, server: str, profile: str, *, need_login: bool = True) -> Iterator[_Found]:
    with connect(server, profile, need_login=need_login) as client:
        yield _Found(client, which)


def _settings(places: str | None, best: int | None, **others: object) -> dict[str, object]:
    settings = {name: value for name, value in others.items() if value is not None}
    if best is not None:
        settings["best"] = best or None
    if places is not None:
        try:
            settings["place_points"] = [float(each) for each in places.split(",")]
        except ValueError:
            fail("Write --places as numbers with commas between them, such as 10,6,3,1.")
    return settings


@season.command()
def create(
    name: str,
    scoring: Scoring = None,
    places: Places = None,
    attendance: Attendance = None,
    best: Best = None,
    visibility: Visibility = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Make a season."""
    settings = _settings(
        places, best, scoring=scoring, attendance_points=attendance, visibility=visibility
    )
    with connect(server, profile) as client:
        made = client.seasons.create(name, **settings)
        say(f"{made.name}: {(client.info().public_url or client.server).rstrip('/')}/s/{made.id}")


@season.command("set")
def change(
    which: Which,
    name: str | None = None,
    scoring: Scoring = None,
    places: Places = None,
    attendance: Attendance = None,
    best: Best = None,
    visibility: Visibility = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Change settings. The whole table follows."""
    changes = _settings(
        places,
        best,
        name=name,
        scoring=scoring,
        attendance_points=attendance,
        visibility=visibility,
    )
    with _find(which, server, profile) as found:
        say(f"{found.calls.update(found.id, **changes).name} is saved.")


@season.command("list")
def list_seasons(
    public: Annotated[
        bool, typer.Option("--public", help="Not yours, but the public ones.")
    ] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """List your seasons."""
    with connect(server, profile, need_login=not public) as client:
        listed = client.seasons.public() if public else client.seasons.mine()
    display.columns(("Name", "Id"), ((each.name, each.id) for each in listed))


@season.command()
def delete(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Delete a season and its list of members. Its tournaments stay."""
    with _find(which, server, profile) as found:
        typer.confirm(f"Delete {found.calls.get(found.id).name}?", abort=True)
        found.calls.delete(found.id)


@season.command()
def members(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """List the members."""
    with _find(which, server, profile, need_login=False) as found:
        listed = found.calls.members(found.id)
    rows = ((m.name, m.rating, "yes" * bool(m.account_id), "yes" * (not m.active)) for m in listed)
    display.columns(("Name", "Rating", "Account", "Left"), rows)


@season.command()
def add(
    which: Which,
    names: list[str],
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Add members by name."""
    with _find(which, server, profile) as found:
        for name in names:
            say(f"{found.calls.add_member(found.id, name).name} is a member.")


@season.command("import")
def import_members(
    which: Which,
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="An entry list.")],
    name_column: str | None = None,
    rating_column: str | None = None,
    encoding: str | None = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Add those on a list who are not members yet."""
    choices = {"name_column": name_column, "rating_column": rating_column, "encoding": encoding}
    with _find(which, server, profile) as found:
        answer = found.calls.import_members(found.id, file.read_bytes(), **choices)
    for line in (*answer.warnings, f"Members added: {len(answer.members)}"):
        say(line)


@season.command()
def edit(
    which: Which,
    who: Who,
    name: str | None = None,
    rating: float | None = None,
    back: Annotated[bool, typer.Option("--back", help="Enter them in new events again.")] = False,
    same_as: Annotated[str | None, typer.Option(help="Give their results to this member.")] = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Change a member, or merge two who are one person."""
    changes = _settings(None, None, name=name, rating=rating, active=back or None)
    with _find(which, server, profile) as found:
        member = found.member(who)
        if same_as:
            found.calls.merge_members(found.id, member, member := found.member(same_as))
        say(f"{found.calls.update_member(found.id, member, **changes).name} is saved.")


@season.command()
def remove(
    which: Which, who: Who, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Leave a member, or yourself, out of new events. Their results stay."""
    with _find(which, server, profile) as found:
        found.calls.remove_member(found.id, found.member(who))
        say(f"{who} is left out of new events.")


@season.command()
def events(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """List the events."""
    with _find(which, server, profile, need_login=False) as found:
        listed = found.calls.events(found.id)
    display.columns(("Name", "Status", "Id"), ((e.name, e.status, e.tournament) for e in listed))


@season.command("add-event")
def add_event(
    which: Which,
    tournament: str,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Add a tournament of yours. If it has not started, the members are entered."""
    with _find(which, server, profile) as found:
        _tell(found.calls.add_event(found.id, Lookup(found.client, tournament).id))


@season.command("next")
def next_event(
    which: Which,
    name: Annotated[str | None, typer.Argument()] = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Make an event like the latest, with the members entered."""
    with _find(which, server, profile) as found:
        _tell(found.calls.add_event(found.id, name=name))


def _tell(added: Any) -> None:
    if unclaimed := [entry for entry in added.entries if not entry.account_id]:
        display.links(unclaimed)
    display.status(added.tournament)


@season.command("remove-event")
def remove_event(
    which: Which,
    tournament: str,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Take an event out of the season. The tournament itself stays."""
    with _find(which, server, profile) as found:
        found.calls.remove_event(found.id, Lookup(found.client, tournament).id)
        say("It no longer counts in the season.")


@season.command()
def standings(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Show the table. A result in brackets does not count."""
    with _find(which, server, profile, need_login=False) as found:
        table = found.calls.standings(found.id)
        counted = [event for event in found.calls.events(found.id) if event.counts]
    rows = []
    for row in table:
        cells = {r.tournament: r.points if r.counted else f"({r.points:g})" for r in row.results}
        rows.append((row.rank, row.name, row.points, *(cells.get(e.tournament) for e in counted)))
    display.columns(("Rank", "Name", "Points", *(event.name for event in counted)), rows)


@season.command()
def export(
    which: Which,
    file: Path,
    semicolons: Annotated[bool, typer.Option("--semicolons", help="For a European Excel.")] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Save the table as CSV."""
    with _find(which, server, profile, need_login=False) as found:
        save(file, found.calls.export(found.id, delimiter="semicolon" if semicolons else "comma"))
