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
    stage = f"stage {tournament.stage}, " * (len(tournament.stages) > 1)
    if tournament.awaiting_cut:
        return f"{stage}over, and its `cut` is waiting for `advance`"
    # Only a format with no fixed number of rounds runs against the clock alone.
    by_time = tournament.stages and tournament.stages[tournament.stage - 1].rounds is None
    parts = [stage + ("running" if by_time else f"round {tournament.round} of {tournament.rounds}")]
    if tournament.paused:
        parts.append("paused")
    elif tournament.awaiting_advance:
        parts.append("waiting for `advance`")
    if tournament.ends_at:
        parts.append(f"until {tournament.ends_at.astimezone():%H:%M}")
    if tournament.next_round_at:
        parts.append(f"next round on {tournament.next_round_at.astimezone():%Y-%m-%d %H:%M}")
    return ", ".join(parts)


def status(tournament: "Tournament") -> None:
    say(f"{tournament.name}: {progress(tournament)}. Entries: {tournament.entry_count}.")
    if tournament.note:
        say(tournament.note)


def warnings(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        say(f"Warning: {sentence}")


def outcome(pairing: "Pairing") -> str:
    result = pairing.result
    if result is None and pairing.postponed:
        return "postponed" + ": the players came but never met" * (pairing.postponed == "never_met")
    if result is None:
        return f"match {pairing.matches[-1]}" if pairing.matches else ""
    if pairing.bye == "requested":
        return f"requested bye, {_cell(pairing.points[pairing.entries[0]])} points"
    if pairing.bye and result.winners:
        return "bye"
    name = dict(zip(pairing.entries, pairing.names, strict=True))
    parts = [f"{name[entry]} forfeits" for entry in result.forfeits]
    if len(pairing.entries) == 1 and result.totals:
        return str(result.totals[pairing.entries[0]])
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
    """Each stage has its own tie-breaks, so a row may have none under a heading."""
    tiebreaks = list(dict.fromkeys(each.name for row in listed for each in row.tiebreaks))
    more = [name for name in ("stage", "group") if len({getattr(row, name) for row in listed}) > 1]
    rows = []
    for row in listed:
        values = {each.name: each.value for each in row.tiebreaks}
        where = (getattr(row, name) for name in more)
        rows.append((row.rank, marked(row), *where, row.points, *map(values.get, tiebreaks)))
    columns(("Rank", "Name", *map(str.capitalize, more), "Points", *tiebreaks), rows)


def marked(row: "Standing") -> str:
    return row.name if row.status == "active" else f"{row.name} ({row.status})"


def links(entries: Sequence["Entry"]) -> None:
    columns(("Seed", "Name", "Claim link"), ((e.seed, e.name, e.claim_url) for e in entries))
