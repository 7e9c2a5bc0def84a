"""Who is paired with whom: cuts, keeping apart, swapping, postponing and pausing."""

from collections.abc import Iterable

from dicehall_client.calls.tournament_entries import EntryCalls
from dicehall_client.http import given
from dicehall_client.models.tournaments import Cut, Entry, KeptApart, Pairing, Swapped

_CUT = "/v1/tournaments/{}/cut"
_APART = "/v1/tournaments/{}/apart"
_POSTPONEMENT = "/v1/tournaments/{}/pairings/{}/postponement"
_PAUSE = "/v1/tournaments/{}/entries/{}/pause"


class DrawCalls(EntryCalls):
    async def cut(self, tournament: str, stage: int | None = None) -> Cut:
        """Who goes on to a later stage: by default the next, or else the last."""
        return await self._http.call(Cut, "GET", _CUT, tournament, query={"stage": stage})

    async def choose_cut(
        self, tournament: str, entries: Iterable[str], reason: str | None = None
    ) -> Cut:
        """Name the qualifiers in seed order, while the cut waits. `advance` then makes it."""
        body = given(entries=list(entries), reason=reason)
        return await self._http.call(Cut, "PUT", _CUT, tournament, body=body)

    async def replace_qualifier(
        self, tournament: str, entry: str, by: str | None = None, reason: str | None = None
    ) -> Cut:
        """Give the place of one who has not played in this stage to `by`, or the first reserve."""
        body = given(entry=entry, by=by, reason=reason)
        return await self._http.call(
            Cut, "POST", "/v1/tournaments/{}/cut/replace", tournament, body=body
        )

    async def apart(self, tournament: str) -> KeptApart:
        return await self._http.call(KeptApart, "GET", _APART, tournament)

    async def keep_apart(self, tournament: str, groups: Iterable[Iterable[str]]) -> KeptApart:
        """Entries of one group are not to meet. These groups replace any earlier ones."""
        body = {"groups": [list(group) for group in groups]}
        return await self._http.call(KeptApart, "PUT", _APART, tournament, body=body)

    async def swap(self, tournament: str, a: str, b: str, reason: str | None = None) -> Swapped:
        """Two entries change places in the current round."""
        body = given(entries=[a, b], reason=reason)
        return await self._http.call(
            Swapped, "POST", "/v1/tournaments/{}/swap", tournament, body=body
        )

    async def postpone(self, tournament: str, pairing: str, reason: str | None = None) -> Pairing:
        """Let later rounds begin without this pairing."""
        return await self._http.call(
            Pairing, "PUT", _POSTPONEMENT, tournament, pairing, body=given(reason=reason)
        )

    async def end_postponement(self, tournament: str, pairing: str) -> Pairing:
        return await self._http.call(Pairing, "DELETE", _POSTPONEMENT, tournament, pairing)

    async def pause_entry(self, tournament: str, entry: str) -> Entry:
        """Take a break from an arena."""
        return await self._http.call(Entry, "PUT", _PAUSE, tournament, entry)

    async def resume_entry(self, tournament: str, entry: str) -> Entry:
        return await self._http.call(Entry, "DELETE", _PAUSE, tournament, entry)
