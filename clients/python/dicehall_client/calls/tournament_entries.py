"""Who takes part in a tournament."""

from collections.abc import Iterable, Mapping
from typing import Any

from dicehall_client.calls import Calls, already_done
from dicehall_client.errors import NotFound
from dicehall_client.http import given
from dicehall_client.models.base import Page
from dicehall_client.models.entry_lists import ListColumns
from dicehall_client.models.tournaments import Claim, Entry, Imported, Pairing, Person, Tournament

Column = str | int | None
"""A heading, or a number from 1; 0 for none. With None the server finds the column."""


class EntryCalls(Calls):
    """The part of `TournamentCalls` that is about entries."""

    async def entries(
        self, tournament: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[Entry]:
        """By seed."""
        return await self._http.pages(
            Entry, "entries", "/v1/tournaments/{}/entries", tournament, limit=limit, cursor=cursor
        )

    async def entry(self, tournament: str, entry: str) -> Entry:
        return await self._http.call(
            Entry, "GET", "/v1/tournaments/{}/entries/{}", tournament, entry
        )

    async def enter(self, tournament: str) -> Entry:
        """Enter this account, or bring its entry back after a withdrawal."""
        return await self.add(tournament)

    async def add(
        self,
        tournament: str,
        name: str | None = None,
        *,
        bot: str | None = None,
        seed: int | None = None,
        rating: float | None = None,
    ) -> Entry:
        """Add a person by name, who gets a `claim_url`, or a computer player of level `bot`."""
        body = given(name=name, bot=bot, seed=seed, rating=rating)
        return await self._http.call(
            Entry, "POST", "/v1/tournaments/{}/entries", tournament, body=body
        )

    async def add_bots(self, tournament: str, level: str, count: int) -> list[Entry]:
        body = {"level": level, "count": count}
        answer = await self._http.json(
            "POST", "/v1/tournaments/{}/entries/bots", tournament, body=body
        )
        return [Entry.read(entry) for entry in answer["entries"]]

    async def import_entries(
        self,
        tournament: str,
        csv: bytes,
        *,
        dry_run: bool = False,
        encoding: str | None = None,
        worksheet: str | None = None,
        header_row: int | None = None,
        name_column: Column = None,
        surname_column: Column = None,
        rating_column: Column = None,
        seed_column: Column = None,
    ) -> Imported:
        """Add every entry of a CSV file or an `.xlsx` workbook, given as its bytes, or none."""
        return await self._http.call(
            Imported,
            "POST",
            "/v1/tournaments/{}/entries/import",
            tournament,
            body=csv,
            content_type=media_type_of(csv),
            query={
                "dry_run": dry_run,
                "encoding": encoding,
                "sheet": worksheet,
                "header_row": header_row,
                "name_column": name_column,
                "surname_column": surname_column,
                "rating_column": rating_column,
                "seed_column": seed_column,
            },
        )

    async def list_columns(
        self,
        tournament: str,
        content: bytes,
        *,
        encoding: str | None = None,
        worksheet: str | None = None,
        header_row: int | None = None,
        name_column: Column = None,
        surname_column: Column = None,
        rating_column: Column = None,
        seed_column: Column = None,
    ) -> ListColumns:
        """A file's columns, and what `import_entries` would take each for."""
        return await self._http.call(
            ListColumns,
            "POST",
            "/v1/tournaments/{}/entries/import/columns",
            tournament,
            body=content,
            content_type=media_type_of(content),
            query={
                "encoding": encoding,
                "sheet": worksheet,
                "header_row": header_row,
                "name_column": name_column,
                "surname_column": surname_column,
                "rating_column": rating_column,
                "seed_column": seed_column,
            },
        )

    async def report(
        self,
        tournament: str,
        pairing: str,
        winners: Iterable[str] = (),
        *,
        forfeits: Iterable[str] = (),
        totals: Mapping[str, int] | None = None,
    ) -> Pairing:
        """As a player, report a result. It stands once another player reports the same."""
        body = {"winners": list(winners), "forfeits": list(forfeits), "totals": dict(totals or {})}
        return await self._http.call(
            Pairing, "PUT", "/v1/tournaments/{}/pairings/{}/report", tournament, pairing, body=body
        )

    async def take_back_report(self, tournament: str, pairing: str) -> Pairing:
        return await self._http.call(
            Pairing, "DELETE", "/v1/tournaments/{}/pairings/{}/report", tournament, pairing
        )

    async def update_entry(self, tournament: str, entry: str, **changes: Any) -> Entry:
        """Change its `name`, `rating` or `seed`. A `rating` of None clears it."""
        return await self._http.call(
            Entry, "PATCH", "/v1/tournaments/{}/entries/{}", tournament, entry, body=changes
        )

    async def withdraw(self, tournament: str, entry: str) -> None:
        with already_done(NotFound):
            await self._http.request("DELETE", "/v1/tournaments/{}/entries/{}", tournament, entry)

    async def disqualify(self, tournament: str, entry: str, reason: str) -> Entry:
        body = {"reason": reason}
        return await self._http.call(
            Entry, "POST", "/v1/tournaments/{}/entries/{}/disqualify", tournament, entry, body=body
        )

    async def reinstate(self, tournament: str, entry: str, reason: str | None = None) -> Entry:
        body = given(reason=reason)
        return await self._http.call(
            Entry, "POST", "/v1/tournaments/{}/entries/{}/reinstate", tournament, entry, body=body
        )

    async def check_in(self, tournament: str, entry: str) -> Entry:
        return await self._http.call(
            Entry, "PUT", "/v1/tournaments/{}/entries/{}/check-in", tournament, entry
        )

    async def check_out(self, tournament: str, entry: str) -> Entry:
        return await self._http.call(
            Entry, "DELETE", "/v1/tournaments/{}/entries/{}/check-in", tournament, entry
        )

    async def request_bye(
        self, tournament: str, entry: str, round: int, points: float = 0
    ) -> Entry:
        """Sit out a round that is not yet paired, for 0 or 0.5."""
        ids, body = (tournament, entry, round), {"points": points}
        return await self._http.call(
            Entry, "PUT", "/v1/tournaments/{}/entries/{}/byes/{}", *ids, body=body
        )

    async def cancel_bye(self, tournament: str, entry: str, round: int) -> Entry:
        return await self._http.call(
            Entry, "DELETE", "/v1/tournaments/{}/entries/{}/byes/{}", tournament, entry, round
        )

    async def seed(self, tournament: str, entries: Iterable[str]) -> Tournament:
        """Make these entries the top seeds, in order."""
        body = {"entries": list(entries)}
        return await self._http.call(
            Tournament, "PUT", "/v1/tournaments/{}/seeding", tournament, body=body
        )

    async def reissue_link(self, tournament: str, entry: str) -> Entry:
        """A new claim link. The old one dies, and whoever used it loses the entry."""
        return await self._http.call(
            Entry, "POST", "/v1/tournaments/{}/entries/{}/claim-link", tournament, entry, body={}
        )

    async def reissue_links(self, tournament: str) -> list[Entry]:
        """New claim links for all the entries that nobody has claimed."""
        answer = await self._http.json(
            "POST", "/v1/tournaments/{}/claim-links", tournament, body={}
        )
        return [Entry.read(entry) for entry in answer["entries"]]

    async def preview_claim(self, link: str) -> Claim:
        """What a claim link, or its code, stands for."""
        body = {"code": _code(link)}
        return await self._http.call(Claim, "POST", "/v1/claims/preview", body=body)

    async def claim(self, link: str) -> Claim:
        """Play as the entry that a claim link, or its code, stands for."""
        return await self._http.call(Claim, "POST", "/v1/claims", body={"code": _code(link)})

    async def invitations(
        self, tournament: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[Person]:
        return await self._http.pages(
            Person,
            "accounts",
            "/v1/tournaments/{}/invitations",
            tournament,
            limit=limit,
            cursor=cursor,
        )

    async def invite(self, tournament: str, account: str) -> None:
        await self._http.request("PUT", "/v1/tournaments/{}/invitations/{}", tournament, account)

    async def uninvite(self, tournament: str, account: str) -> None:
        await self._http.request("DELETE", "/v1/tournaments/{}/invitations/{}", tournament, account)


def media_type_of(content: bytes) -> str:
    workbook = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return workbook if content.startswith(b"PK\x03\x04") else "text/csv"


def _code(link: str) -> str:
    return link.strip().rpartition("#")[2]
