"""Importing a tournament's entries from a file."""

from typing import Any

from dicehall.api.call import Call
from dicehall.api.issued_entries import all_issued
from dicehall.api.models.entry_lists import Imported, ListColumns
from dicehall.api.routing import Routes
from dicehall.api.tournament_calls import TOURNAMENT, for_organisers, locked
from dicehall.errors import Conflict
from dicehall.tournaments import entering, entry_lists
from dicehall.tournaments.claims import Issued
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.entering import Newcomer
from dicehall.tournaments.entry_lists import MAX_BYTES, Choices, EntryList
from dicehall.tournaments.views import Json

routes = Routes("Tournament entries")

IMPORT = f"{TOURNAMENT}/entries/import"


class ImportOptions(Choices):
    dry_run: bool = False
    """Check the file and show its entries, but store nothing."""


class _Previewed(Exception):
    """Rolls a dry run back, so that it passes through every check that the real thing does."""


@routes.post(IMPORT, "organise", Imported, creates=True, max_body=MAX_BYTES, errors=[Conflict])
async def import_entries(call: Call, id: str, body: bytes, query: ImportOptions) -> Any:
    """Add all the entries of a CSV file or an `.xlsx` workbook, or none.

    The columns of names, ratings and seeds are found from the headings and the cells, unless given.
    """
    await for_organisers(call, id, lambda _: None)

    def prepare() -> tuple[EntryList, list[Newcomer], list[Json]]:
        listed = entry_lists.read(body, query)
        ready = entering.from_list(id, listed.entries)
        issued = (Issued(new.entry, None if query.dry_run else new.code) for new in ready)
        return listed, ready, all_issued(call, issued)

    listed, ready, shown = await call.core.work.compute(prepare)

    def add(edit: TournamentEdit) -> Json:
        settled = entering.add_listed(edit, listed.entries, ready, dry_run=query.dry_run)
        warnings = list(listed.warnings)
        if edit.tournament.status != "open" and any(row.seed for row in listed.entries):
            warnings.append("The tournament has started, so the file's seeds were not used.")
        answer = listed.layout.wire() | {
            "entries": [entry | own for entry, own in zip(shown, settled, strict=True)],
            "dry_run": query.dry_run,
            "ignored_columns": listed.ignored_columns,
            "warnings": warnings,
            "encoding": listed.encoding,
        }
        if query.dry_run:
            raise _Previewed(answer)
        return answer

    try:
        async with call.core.work.bulk.turn():
            return await call.create(locked(call, id, add))
    except _Previewed as preview:
        return preview.args[0]


@routes.post(f"{IMPORT}/columns", "organise", ListColumns, max_body=MAX_BYTES)
async def find_list_columns(call: Call, id: str, body: bytes, query: Choices) -> Json:
    """List a file's columns and what each would be taken for, even if it cannot be imported."""
    await for_organisers(call, id, lambda _: None)
    return await call.core.work.compute(lambda: entry_lists.survey(body, query).wire())
