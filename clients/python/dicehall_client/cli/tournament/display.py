"""Tournaments as lines of plain text, which print and pipe as well as they read."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from dicehall_client.cli.common import say
from dicehall_client.text import printable

if TYPE_CHECKING:
    from dicehall_client.models.tournaments import Entry, Pairing, Standing, Tournament


def columns(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A table that never cuts or wraps a cell, so that ids and links can be copied."""
    from rich.cells import cell_len

    cells = [[_cell(value) for value in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        say("  ".join(padded).rstrip())


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return "" if value is None else printable(str(value))


def progress(tournament: "Tournament") -> str:
    if tournament.status == "open":
        when = tournament.starts_at
        return f"open, starts {when.astimezone():%Y-%m-%d %H:%M %Z}" if when else "open"
    if tournament.status != "running":
        return tournament.status
    line = f"round {tournament.round} of {tournament.rounds}"
    if tournament.paused:
        return f"{line}, paused"
    return f"{line}, waiting for `advance`" if tournament.awaiting_advance else line


def status(tournament: "Tournament") -> None:
    say(f"{tournament.name}: {progress(tournament)}. Entries: {tournament.entry_count}.")
    if tournament.note:
        say(tournament.note)


def outcome(pairing: "Pairing") -> str:
    result = pairing.result
    if result is None:
        return f"match {pairing.matches[-1]}" if pairing.matches else ""
    if pairing.bye == "requested":
        return f"requested bye, {_cell(pairing.points[pairing.entries[0]])} points"
    if pairing.bye and result.winners:
        return "bye"
    name = dict(zip(pairing.entries, pairing.names, strict=True))
    parts = [f"{name[entry]} forfeits" for entry in result.forfeits]
    if len(result.winners) == len(pairing.entries):
        parts.insert(0, "draw")
    elif result.winners:
        verb = "wins" if len(result.winners) == 1 else "share first"
        parts.insert(0, f"{' and '.join(name[entry] for entry in result.winners)} {verb}")
    if result.totals:
        parts.append(", ".join(f"{name[entry]} {total}" for entry, total in result.totals.items()))
    return "; ".join(parts)


def pairings(listed: Sequence["Pairing"]) -> None:
    rows = ((p.round, p.table, " v ".join(p.names), outcome(p)) for p in listed)
    columns(("Round", "Table", "Entries (the first starts)", "Result"), rows)


def standings(listed: Sequence["Standing"]) -> None:
    tiebreaks = [tiebreak.name for row in listed[:1] for tiebreak in row.tiebreaks]
    rows = (
        (row.rank, marked(row), row.points, *(tiebreak.value for tiebreak in row.tiebreaks))
        for row in listed
    )
    columns(("Rank", "Name", "Points", *tiebreaks), rows)


def marked(row: "Standing") -> str:
    return row.name if row.status == "active" else f"{row.name} ({row.status})"


def links(entries: Sequence["Entry"]) -> None:
    columns(("Seed", "Name", "Claim link"), ((e.seed, e.name, e.claim_url) for e in entries))
