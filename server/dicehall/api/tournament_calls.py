"""What the tournament routes share: a locked change, and a list as a page or a CSV file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Literal, TypeVar

from pydantic import Field
from sqlalchemy import Connection
from starlette.responses import Response

from dicehall.api.call import Call
from dicehall.checkpoints import checkpoint
from dicehall.tournaments import access, spreadsheet, views
from dicehall.tournaments.claims import Issued
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.spreadsheet import Cell, Delimiter
from dicehall.tournaments.views import Json
from dicehall.wire import Query

T = TypeVar("T")

TOURNAMENT = "/v1/tournaments/{id}"
CSV = ["text/csv"]


class Numbered(Query):
    limit: int = Field(default=200, ge=1, le=200)
    """How many to give at most."""
    cursor: int | None = Field(default=None, ge=0, lt=2**31)
    """The `next` of the page before."""


class ListWanted(Numbered):
    format: Literal["json", "csv"] = "json"
    """`csv` gives the whole list as a file."""
    delimiter: Delimiter = "comma"
    """`semicolon` also writes decimal commas, for a European Excel."""


def locked(
    call: Call, id: str, work: Callable[[TournamentEdit], T], *, organisers_only: bool = True
) -> Callable[[Connection], T]:
    """A transaction that does `work` on a tournament for the caller."""

    def transaction(conn: Connection) -> T:
        with call.hall.tournaments.edit(conn, id, call.caller) as edit:
            access.check_visible(conn, edit.tournament, call.viewer)
            if organisers_only:
                access.check_organiser(conn, id, call.caller)
            return work(edit)

    return transaction


async def change(
    call: Call, id: str, work: Callable[[TournamentEdit], T], *, organisers_only: bool = True
) -> T:
    """Commit a change, and wait for what follows from it, such as the next round."""
    done = await call.db.write(locked(call, id, work, organisers_only=organisers_only))
    await call.hall.tournaments.director.catch_up(id)
    return done


async def change_many(call: Call, id: str, work: Callable[[TournamentEdit], T]) -> T:
    """As `change`, for one that may touch every entry or pairing, and so waits for its turn."""
    async with call.core.work.bulk.turn():
        done = await call.db.write(locked(call, id, work))
    await call.hall.tournaments.director.catch_up(id)
    return done


async def change_once(call: Call, id: str, work: Callable[[TournamentEdit], Json]) -> Json:
    """As `change_many`, for one that must not be repeated when its request is."""
    async with call.core.work.bulk.turn():
        answer: Json = await call.create(locked(call, id, work))
    await call.hall.tournaments.director.catch_up(id)
    return answer


async def state(call: Call, id: str) -> Json:
    find = call.hall.tournaments.find
    return await call.db.read(lambda conn: views.tournament(conn, find(conn, id, call.viewer)))


async def for_organisers(call: Call, id: str, work: Callable[[Connection], T]) -> T:
    def read(conn: Connection) -> T:
        call.hall.tournaments.find(conn, id, call.viewer)
        access.check_organiser(conn, id, call.caller)
        return work(conn)

    return await call.db.read(read)


def issued(call: Call, new: Issued) -> Json:
    link = new.code and f"{call.public_url.rstrip('/')}/claim#{new.code}"
    return views.entry(new.entry) | {"claim_code": new.code, "claim_url": link}


def page(field: str, rows: Sequence[T], query: Numbered, view: Callable[[T], Any]) -> Json:
    start = query.cursor or 0
    end = start + query.limit
    following = str(end) if end < len(rows) else None
    return {field: [view(row) for row in rows[start:end]], "next": following}


async def as_csv(
    call: Call, name: str, rows: Iterable[Sequence[Cell]], query: ListWanted
) -> Response:
    """Give `rows` as a generator, so that they too are made in the queue for costly work."""

    def paced() -> Iterator[Sequence[Cell]]:
        for row in rows:
            checkpoint()
            yield row

    write = partial(spreadsheet.write, paced(), query.delimiter)
    content = await call.core.work.compute(write)
    headers = {
        "Content-Disposition": f'attachment; filename="{name}.csv"',
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(content, headers=headers, media_type="text/csv")
