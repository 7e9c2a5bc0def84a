"""Creating, running and following tournaments."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Literal

from dicehall_client.calls.tournament_draw import DrawCalls
from dicehall_client.feed import Feed
from dicehall_client.http import given
from dicehall_client.models.base import Json, Page
from dicehall_client.models.formats import Formats
from dicehall_client.models.tournaments import (
    AuditLine,
    BracketSlot,
    CrosstableRow,
    Pairing,
    Part,
    Standing,
    Tournament,
)

Sheet = Literal["standings", "pairings", "crosstable", "entries"]


class TournamentCalls(DrawCalls):
    async def formats(self) -> Formats:
        """The server's formats, with their settings, and the tie-breaks that they can use."""
        return await self._http.call(Formats, "GET", "/v1/formats")

    async def create(self, name: str, game: str, format: str, **settings: Any) -> Tournament:
        """A new tournament, organised by this account. `settings` are named as in the API."""
        body = _settings({"name": name, "game": game, "format": format, **settings})
        return await self._http.call(Tournament, "POST", "/v1/tournaments", body=body)

    async def get(self, tournament: str) -> Tournament:
        return await self._http.call(Tournament, "GET", "/v1/tournaments/{}", tournament)

    async def update(self, tournament: str, **settings: Any) -> Tournament:
        return await self._http.call(
            Tournament, "PATCH", "/v1/tournaments/{}", tournament, body=_settings(settings)
        )

    async def public(
        self,
        status: str | None = None,
        game: str | None = None,
        *,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page[Tournament]:
        """The listed tournaments, newest first."""
        query = {"status": status, "game": game}
        return await self._http.pages(
            Tournament, "tournaments", "/v1/tournaments", query=query, limit=limit, cursor=cursor
        )

    async def mine(
        self,
        status: str | None = None,
        game: str | None = None,
        *,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page[Tournament]:
        """Those that this account organises, is entered in or is invited to."""
        query = {"status": status, "game": game}
        return await self._http.pages(
            Tournament, "tournaments", "/v1/me/tournaments", query=query, limit=limit, cursor=cursor
        )

    async def my_part(self, tournament: str) -> Part:
        return await self._http.call(Part, "GET", "/v1/tournaments/{}/me", tournament)

    def watch(self, tournament: str) -> Feed:
        """A feed with a `TournamentChange` for each change."""
        return self._live.watch(f"tournament:{tournament}")

    async def start(self, tournament: str) -> Tournament:
        return await self._http.call(
            Tournament, "POST", "/v1/tournaments/{}/start", tournament, body={}
        )

    async def advance(self, tournament: str, round: int | None = None) -> Tournament:
        """Begin the next round; if `round` is given, only while that is the current one."""
        return await self._http.call(
            Tournament, "POST", "/v1/tournaments/{}/advance", tournament, body=given(round=round)
        )

    async def undo(
        self, tournament: str, round: int | None = None, reason: str | None = None
    ) -> Tournament:
        """Take back the current round, if none of it has been played."""
        body = given(round=round, reason=reason)
        return await self._http.call(
            Tournament, "POST", "/v1/tournaments/{}/undo", tournament, body=body
        )

    async def pause(self, tournament: str, reason: str | None = None) -> Tournament:
        return await self._http.call(
            Tournament, "POST", "/v1/tournaments/{}/pause", tournament, body=given(reason=reason)
        )

    async def resume(self, tournament: str) -> Tournament:
        return await self._http.call(
            Tournament, "POST", "/v1/tournaments/{}/resume", tournament, body={}
        )

    async def cancel(self, tournament: str, reason: str | None = None) -> Tournament:
        return await self._http.call(
            Tournament, "POST", "/v1/tournaments/{}/cancel", tournament, body=given(reason=reason)
        )

    async def add_organiser(self, tournament: str, account: str) -> Tournament:
        return await self._http.call(
            Tournament, "PUT", "/v1/tournaments/{}/organisers/{}", tournament, account
        )

    async def remove_organiser(self, tournament: str, account: str) -> Tournament:
        return await self._http.call(
            Tournament, "DELETE", "/v1/tournaments/{}/organisers/{}", tournament, account
        )

    async def pairings(
        self,
        tournament: str,
        round: int | None = None,
        *,
        entry: str | None = None,
        stage: int | None = None,
        status: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page[Pairing]:
        """By round, then table."""
        return await self._http.pages(
            Pairing,
            "pairings",
            "/v1/tournaments/{}/pairings",
            tournament,
            query={"round": round, "entry": entry, "stage": stage, "status": status},
            limit=limit,
            cursor=cursor,
        )

    async def pairing(self, tournament: str, pairing: str) -> Pairing:
        return await self._http.call(
            Pairing, "GET", "/v1/tournaments/{}/pairings/{}", tournament, pairing
        )

    async def set_result(
        self,
        tournament: str,
        pairing: str,
        winners: Iterable[str] = (),
        *,
        forfeits: Iterable[str] = (),
        totals: Mapping[str, int] | None = None,
        reason: str | None = None,
        dry_run: bool = False,
    ) -> Pairing:
        """Enter a result, or with a `reason` change one. Totals or forfeits can imply `winners`.

        A `dry_run` gives the answer's `warnings` and stores nothing.
        """
        body = given(
            winners=list(winners), forfeits=list(forfeits), totals=dict(totals or {}), reason=reason
        )
        return await self._http.call(
            Pairing,
            "PUT",
            "/v1/tournaments/{}/pairings/{}/result",
            tournament,
            pairing,
            body=body,
            query={"dry_run": dry_run or None},
        )

    async def clear_result(
        self, tournament: str, pairing: str, reason: str | None = None
    ) -> Pairing:
        """Make a pairing unplayed again."""
        return await self._http.call(
            Pairing,
            "DELETE",
            "/v1/tournaments/{}/pairings/{}/result",
            tournament,
            pairing,
            query={"reason": reason},
        )

    async def standings(
        self,
        tournament: str,
        *,
        stage: int | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page[Standing]:
        """Those of the whole event, or of one stage."""
        return await self._http.pages(
            Standing,
            "standings",
            "/v1/tournaments/{}/standings",
            tournament,
            query={"stage": stage},
            limit=limit,
            cursor=cursor,
        )

    async def crosstable(
        self,
        tournament: str,
        *,
        stage: int | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page[CrosstableRow]:
        return await self._http.pages(
            CrosstableRow,
            "crosstable",
            "/v1/tournaments/{}/crosstable",
            tournament,
            query={"stage": stage},
            limit=limit,
            cursor=cursor,
        )

    async def bracket(self, tournament: str, stage: int | None = None) -> list[BracketSlot]:
        """Every slot of a knockout, those still to be filled too."""
        answer = await self._http.json(
            "GET", "/v1/tournaments/{}/bracket", tournament, query={"stage": stage}
        )
        return [BracketSlot.read(slot) for slot in answer["slots"]]

    async def audit(
        self, tournament: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[AuditLine]:
        """What organisers did, newest first."""
        return await self._http.pages(
            AuditLine, "audit", "/v1/tournaments/{}/audit", tournament, limit=limit, cursor=cursor
        )

    async def export(
        self,
        tournament: str,
        sheet: Sheet,
        *,
        round: int | None = None,
        delimiter: str = "comma",
        stage: int | None = None,
    ) -> bytes:
        """A whole CSV file. `round` limits the pairings; `semicolon` suits a European Excel."""
        path = {
            "standings": "/v1/tournaments/{}/standings",
            "pairings": "/v1/tournaments/{}/pairings",
            "crosstable": "/v1/tournaments/{}/crosstable",
            "entries": "/v1/tournaments/{}/entries",
        }[sheet]
        query = {"format": "csv", "delimiter": delimiter, "round": round, "stage": stage}
        return (await self._http.request("GET", path, tournament, query=query)).content


def _settings(settings: Json) -> Json:
    """A time without a zone is taken as this machine's."""
    sent = dict(settings)
    if "starts_at" in sent:
        sent["starts_at"] = _time(sent["starts_at"])
    if isinstance(dates := sent.get("round_dates"), list | tuple):
        sent["round_dates"] = [_time(date) for date in dates]
    return sent


def _time(when: object) -> object:
    return when.astimezone().isoformat() if isinstance(when, datetime) else when
