"""What the tournament commands share: finding a tournament, an entry or an account by name."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dicehall_client.cli.common import connect, fail

if TYPE_CHECKING:
    from dicehall_client.blocking import BlockingClient
    from dicehall_client.models.tournaments import Entry, Tournament

Which = Annotated[
    str, typer.Argument(metavar="TOURNAMENT", help="Its id, its link, or the name of one of yours.")
]
Who = Annotated[str, typer.Argument(metavar="ENTRY", help="An entry's name or id.")]
WhoOrMe = Annotated[
    str | None, typer.Argument(metavar="[ENTRY]", help="An entry's name or id; yours if left out.")
]
Reason = Annotated[str | None, typer.Option(help="Why, for the audit log.")]


class Lookup:
    """One tournament, as seen by one login."""

    def __init__(self, client: "BlockingClient", which: str) -> None:
        self.client = client
        self.calls: Any = client.tournaments
        self.id = self._find(which.strip())

    def _find(self, which: str) -> str:
        if found := re.fullmatch(r"(?:\S*/t/)?([0-9a-v]{24,})/?(?:[?#]\S*)?", which):
            return found[1]
        mine = self.calls.mine() if self.client.token else []
        named = [each for each in mine if _key(each.name) == _key(which)]
        current = [each for each in named if not each.over] or named
        if not current:
            fail(f"You have no tournament called {which!r}. See `dicehall tournament list`.")
        if len(current) > 1:
            ids = "\n".join(f"  {each.id}  {each.status}" for each in current)
            fail(f"Several tournaments are called {which!r}. Use an id:\n{ids}")
        return str(current[0].id)

    def state(self) -> "Tournament":
        tournament: Tournament = self.calls.get(self.id)
        return tournament

    @cached_property
    def entries(self) -> list["Entry"]:
        return list(self.calls.entries(self.id))

    def entry(self, who: str | None) -> "Entry":
        """By id, by name, or by a word of the name that no other entry has."""
        if who is None:
            own: Entry | None = self.calls.my_part(self.id).entry
            return own or fail("You have no entry in this tournament. Name one.")
        wanted = _key(who)
        found = [e for e in self.entries if who == e.id or wanted == _key(e.name)] or [
            e for e in self.entries if f" {wanted} " in f" {_key(e.name)} "
        ]
        if not found:
            fail(f"No entry is called {who!r}. See `dicehall tournament entries`.")
        if len(found) > 1:
            fail(f"{who!r} could be {' or '.join(e.name for e in found[:6])}. Use the whole name.")
        return found[0]

    def account(self, name: str) -> str:
        return str(self.client.players.named(name).id)


@contextmanager
def look_up(which: str, server: str, profile: str, *, need_login: bool = True) -> Iterator[Lookup]:
    with connect(server, profile, need_login=need_login) as client:
        yield Lookup(client, which)


def save(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}.")


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
