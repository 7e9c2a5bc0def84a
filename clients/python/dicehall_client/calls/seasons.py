"""Seasons, with their members, events and tables."""

from collections.abc import Mapping
from typing import Any

from dicehall_client.calls import Calls, already_done
from dicehall_client.calls.tournament_entries import media_type_of
from dicehall_client.errors import NotFound
from dicehall_client.http import given
from dicehall_client.models.base import Page
from dicehall_client.models.seasons import (
    AddedSeasonEvent,
    ImportedMembers,
    Season,
    SeasonEvent,
    SeasonMember,
    SeasonStanding,
)

_SEASON = "/v1/seasons/{}"
_MEMBER = "/v1/seasons/{}/members/{}"


class SeasonCalls(Calls):
    async def create(self, name: str, **settings: Any) -> Season:
        """Settings: `visibility`, `scoring`, `place_points`, `attendance_points` and `best`."""
        return await self._http.call(Season, "POST", "/v1/seasons", body={"name": name, **settings})

    async def public(self, *, limit: int | None = None, cursor: str | None = None) -> Page[Season]:
        return await self._http.pages(Season, "seasons", "/v1/seasons", limit=limit, cursor=cursor)

    async def mine(self, *, limit: int | None = None, cursor: str | None = None) -> Page[Season]:
        """Those that this account organises or plays in."""
        return await self._http.pages(
            Season, "seasons", "/v1/me/seasons", limit=limit, cursor=cursor
        )

    async def get(self, season: str) -> Season:
        return await self._http.call(Season, "GET", _SEASON, season)

    async def of_tournament(self, tournament: str) -> Season | None:
        answer = await self._http.json("GET", "/v1/tournaments/{}/season", tournament)
        return Season.read(answer["season"]) if answer["season"] else None

    async def update(self, season: str, **changes: Any) -> Season:
        return await self._http.call(Season, "PATCH", _SEASON, season, body=changes)

    async def delete(self, season: str) -> None:
        """Its tournaments stay."""
        with already_done(NotFound):
            await self._http.request("DELETE", _SEASON, season)

    async def standings(
        self, season: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[SeasonStanding]:
        path = f"{_SEASON}/standings"
        return await self._http.pages(
            SeasonStanding, "standings", path, season, limit=limit, cursor=cursor
        )

    async def export(self, season: str, *, delimiter: str = "comma") -> bytes:
        """The table as a CSV file. `semicolon` suits a European Excel."""
        path, query = f"{_SEASON}/standings", {"format": "csv", "delimiter": delimiter}
        return (await self._http.request("GET", path, season, query=query)).content

    async def events(self, season: str) -> list[SeasonEvent]:
        answer = await self._http.json("GET", f"{_SEASON}/events", season)
        return [SeasonEvent.read(event) for event in answer["events"]]

    async def add_event(
        self,
        season: str,
        tournament: str | None = None,
        *,
        settings: Mapping[str, Any] | None = None,
        name: str | None = None,
    ) -> AddedSeasonEvent:
        """Add a `tournament`, make one with these `settings`, or make one like the latest.

        If it has not started, the members are entered.
        """
        body = given(tournament=tournament, settings=settings and dict(settings), name=name)
        return await self._http.call(
            AddedSeasonEvent, "POST", f"{_SEASON}/events", season, body=body
        )

    async def remove_event(self, season: str, tournament: str) -> None:
        with already_done(NotFound):
            await self._http.request("DELETE", "/v1/seasons/{}/events/{}", season, tournament)

    async def members(
        self, season: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[SeasonMember]:
        path = f"{_SEASON}/members"
        return await self._http.pages(
            SeasonMember, "members", path, season, limit=limit, cursor=cursor
        )

    async def add_member(
        self, season: str, name: str, *, rating: float | None = None
    ) -> SeasonMember:
        body = given(name=name, rating=rating)
        return await self._http.call(SeasonMember, "POST", f"{_SEASON}/members", season, body=body)

    async def import_members(
        self,
        season: str,
        content: bytes,
        *,
        encoding: str | None = None,
        name_column: str | int | None = None,
        rating_column: str | int | None = None,
    ) -> ImportedMembers:
        """Add those on an entry list, given as its bytes, who are not members yet."""
        return await self._http.call(
            ImportedMembers,
            "POST",
            f"{_SEASON}/members/import",
            season,
            body=content,
            content_type=media_type_of(content),
            query={
                "encoding": encoding,
                "name_column": name_column,
                "rating_column": rating_column,
            },
        )

    async def update_member(self, season: str, member: str, **changes: Any) -> SeasonMember:
        """Change `name`, `rating` or `active`."""
        return await self._http.call(SeasonMember, "PATCH", _MEMBER, season, member, body=changes)

    async def remove_member(self, season: str, member: str) -> None:
        """Leave a member out of new events. Their results stay in the table."""
        with already_done(NotFound):
            await self._http.request("DELETE", _MEMBER, season, member)

    async def merge_members(self, season: str, member: str, into: str) -> None:
        """Give a member's results to another who is the same person."""
        with already_done(NotFound):
            await self._http.request(
                "POST", f"{_MEMBER}/merge", season, member, body={"into": into}
            )
