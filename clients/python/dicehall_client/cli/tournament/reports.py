"""Reading a tournament: on the screen, into files, and live."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
from dicehall_client.cli.tournament.lookup import Which, look_up, save

if TYPE_CHECKING:
    from dicehall_client.models.tournaments import BracketSide, CrosstableCell

_LEADERS = 10

Stage = Annotated[int | None, typer.Option(help="Only this stage, by its number.")]


class Sheet(StrEnum):
    standings = "standings"
    pairings = "pairings"
    crosstable = "crosstable"
    entries = "entries"


def listing(
    public: Annotated[bool, typer.Option("--public", help="The server's, not yours.")] = False,
    status: Annotated[str | None, typer.Option(help="open, running, finished, cancelled.")] = None,
    limit: int = 50,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """List your tournaments, newest first."""
    with connect(server, profile, need_login=not public) as client:
        call = client.tournaments.public if public else client.tournaments.mine
        rows = (
            (each.id, each.name, each.game, each.format, each.entry_count, display.progress(each))
            for each in call(status, limit=limit)
        )
        display.columns(("Id", "Name", "Game", "Format", "Entries", "Status"), rows)


def show(which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE) -> None:
    """Show where a tournament stands, and its settings."""
    with look_up(which, server, profile, need_login=False) as lookup:
        state = lookup.state()
        display.status(state)
        if lookup.client.token and (match := lookup.calls.my_part(lookup.id).match):
            say(f"Your match is ready: {lookup.client.link(match)}")
        fields = state.model_dump(mode="json", exclude_none=True, exclude={"version", "note"})
        fields["organisers"] = ", ".join(person.name or "?" for person in state.organisers)
        rows = ((k, v if isinstance(v, str) else json.dumps(v)) for k, v in fields.items())
        display.columns(("", ""), rows)


def pairings(
    which: Which,
    round: Annotated[int | None, typer.Option(help="If left out, those being played.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every round.")] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Show who plays whom, at which table."""
    with look_up(which, server, profile, need_login=False) as lookup:
        listed = lookup.calls.pairings(lookup.id, round)
        if round is None and not everything:
            now = lookup.state().round
            listed = [p for p in listed if p.round == now or p.status == "playing"]
        display.pairings(listed)


def standings(
    which: Which,
    limit: Annotated[int | None, typer.Option(help="Only the top so many.")] = None,
    stage: Stage = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Show the standings."""
    with look_up(which, server, profile, need_login=False) as lookup:
        display.standings(lookup.calls.standings(lookup.id, stage=stage, limit=limit))


def crosstable(
    which: Which,
    stage: Stage = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Show each entry's rounds. W12 is a win against number 12."""
    with look_up(which, server, profile, need_login=False) as lookup:
        table = lookup.calls.crosstable(lookup.id, stage=stage)
    number = {row.entry_id: place for place, row in enumerate(table, 1)}
    rounds = range(1, 1 + max((cell.round for row in table for cell in row.rounds), default=0))
    rows = []
    for row in table:
        cells = {cell.round: _brief(cell, number) for cell in row.rounds}
        rows.append(
            (number[row.entry_id], display.marked(row), *map(cells.get, rounds), row.points)
        )
    display.columns(("No", "Name", *map(str, rounds), "Points"), rows)


def _brief(cell: "CrosstableCell", number: dict[str, int]) -> str:
    if not cell.opponents:
        alone = {"absent": "-", "pending": "", "played": f"{cell.points:g}", "forfeit_loss": "f"}
        return alone.get(cell.kind, "bye")
    against = ",".join(str(number.get(entry, "?")) for entry in cell.opponents)
    return f"{(cell.outcome or 'v')[0].upper()}{against}{'f' * cell.kind.startswith('forfeit')}"


def bracket(
    which: Which,
    stage: Stage = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Show the bracket, in a format that has one."""
    with look_up(which, server, profile, need_login=False) as lookup:
        if not (slots := lookup.calls.bracket(lookup.id, stage)):
            fail("There is no bracket: this format has none, or it has not started.")
    names = {side.entry_id: side.name for slot in slots for side in slot.sides}
    rows = ((s.key, s.label, " v ".join(map(_side, s.sides)), names.get(s.winner)) for s in slots)
    display.columns(("Slot", "Stage", "Sides", "Winner"), rows)


def _side(side: "BracketSide") -> str:
    if side.name or side.bye:
        return side.name or "(bye)"
    return f"(winner of {side.winner_of})" if side.winner_of else f"(loser of {side.loser_of})"


def audit(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Show who entered or changed what, and why."""
    with look_up(which, server, profile) as lookup:
        rows = (
            (f"{line.at.astimezone():%Y-%m-%d %H:%M}", line.account_name, line.text, line.reason)
            for line in reversed(lookup.calls.audit(lookup.id))
        )
        display.columns(("When", "Who", "What", "Reason"), rows)


def export(
    which: Which,
    sheet: Sheet,
    file: Annotated[Path, typer.Argument(help="CSV, or JSON if its name ends in .json.")],
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="With decimal commas, for a European Excel.")
    ] = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Save the standings, pairings, crosstable or entries."""
    if file.suffix.lower() in (".xlsx", ".xls", ".ods"):
        fail(f"Name the file {file.with_suffix('.csv')}: any spreadsheet opens that.")
    with look_up(which, server, profile, need_login=False) as lookup:
        if file.suffix.lower() == ".json":
            rows = getattr(lookup.calls, sheet)(lookup.id)
            document = {sheet: [row.model_dump(mode="json", exclude_unset=True) for row in rows]}
            save(file, json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n")
        else:
            delimiter = "semicolon" if semicolons else "comma"
            save(file, lookup.calls.export(lookup.id, sheet, delimiter=delimiter))
    say(f"Saved {file}")


def watch(
    which: Which, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Print pairings and results as they come, until the end."""
    from dicehall_client.models.tournaments import TournamentChange

    with (
        look_up(which, server, profile, need_login=False) as lookup,
        lookup.calls.watch(lookup.id) as feed,
    ):
        shown = None
        for push in feed:
            live = isinstance(push, TournamentChange)
            state = push.state if live else lookup.state()
            for p in push.pairings if live else ():
                say(f"Round {p.round}: {' v '.join(p.names)}  {display.outcome(p)}".rstrip())
            if shown != display.progress(state):
                shown = display.progress(state)
                display.status(state)
                display.standings(lookup.calls.standings(lookup.id, limit=_LEADERS))
            if state.over:
                return


COMMANDS = {
    "list": listing,
    "show": show,
    "pairings": pairings,
    "standings": standings,
    "crosstable": crosstable,
    "bracket": bracket,
    "audit": audit,
    "export": export,
    "watch": watch,
}
