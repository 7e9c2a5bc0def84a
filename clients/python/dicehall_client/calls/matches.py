"""Creating, joining, playing and reading matches."""

import hmac
import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from dicehall_client.calls import Calls, already_done
from dicehall_client.errors import Conflict, Forbidden, MatchOver
from dicehall_client.http import Http, given
from dicehall_client.live import Live
from dicehall_client.models.accounts import Account
from dicehall_client.models.actions import Move, wire
from dicehall_client.models.base import Json, Page
from dicehall_client.models.games import Analysis, MatchAdvice
from dicehall_client.models.matches import Acted, Event, State
from dicehall_client.models.offers import Rematch, WinClaim
from dicehall_client.models.pushes import Chat, Presence

Opponent = str | Account | Mapping[str, Any]
"""`open`, `roster`, a bot's level, an account to invite, or the protocol's JSON for a seat."""


class MatchCalls(Calls):
    def __init__(self, http: Http, live: Live) -> None:
        super().__init__(http, live)
        self._salt_key = secrets.token_bytes(32)

    async def create(
        self,
        game: str,
        opponents: Iterable[Opponent] = (),
        *,
        options: Mapping[str, Any] | None = None,
        first_seat: int | None = None,
        turn_seconds: int | None = None,
        visibility: str | None = None,
        rated: bool | None = None,
    ) -> State:
        """A new match, with the caller in seat 0. Without opponents it is solo play."""
        if isinstance(opponents, str):
            opponents = [opponents]
        body = given(
            game=game,
            opponents=[_seat(opponent) for opponent in opponents],
            options=None if options is None else dict(options),
            first_seat=first_seat,
            clock=None if turn_seconds is None else {"turn_seconds": turn_seconds},
            visibility=visibility,
            rated=rated,
        )
        return await self._http.call(State, "POST", "/v1/matches", body=body)

    async def get(self, match: str) -> State:
        return await self._http.call(State, "GET", "/v1/matches/{}", match)

    async def join(self, match: str) -> State:
        """Take an open seat, or accept an invitation."""
        return await self._http.call(State, "POST", "/v1/matches/{}/join", match, body={})

    async def decline(self, match: str) -> State:
        """Turn down an invitation, which abandons the match."""
        with already_done(Conflict, Forbidden):
            return await self._http.call(State, "POST", "/v1/matches/{}/decline", match, body={})
        return await self.get(match)

    async def cancel(self, match: str) -> State:
        """Call off your waiting match, or leave another's. Once it has started: `Conflict`."""
        with already_done(Forbidden):
            return await self._http.call(State, "POST", "/v1/matches/{}/cancel", match, body={})
        return await self.get(match)

    async def claimable(self, match: str) -> WinClaim:
        """Whom `claim` would make forfeit now."""
        return await self._http.call(WinClaim, "GET", "/v1/matches/{}/claim", match)

    async def claim(self, match: str) -> State:
        """Claim the win from opponents who have timed out and left a match with a short clock."""
        with already_done(Conflict, MatchOver):
            return await self._http.call(State, "POST", "/v1/matches/{}/claim", match, body={})
        return await self.get(match)

    async def find_rematch(self, match: str) -> Rematch:
        """Where a match's rematch stands. Asking offers nothing."""
        return await self._http.call(Rematch, "GET", "/v1/matches/{}/rematch", match)

    async def rematch(self, match: str) -> State:
        """Offer or accept a rematch, and return the new match."""
        return await self._http.call(State, "POST", "/v1/matches/{}/rematch", match, body={})

    async def act(self, state: State, move: Move) -> Acted:
        """Make a move on `state`. It happens once at most, however often it must be sent."""
        body = self._act_on(state, move)
        return await self._http.call(Acted, "POST", "/v1/matches/{}/actions", state.id, body=body)

    async def act_live(self, state: State, move: Move) -> list[Event]:
        """As `act`, over the socket, which is faster. The new state comes to the match's feeds."""
        message = {"type": "act", "match": state.id, **self._act_on(state, move)}
        return [Event.read(event) for event in (await self._live.request(message))["events"]]

    async def resign(self, match: str) -> State:
        """Leave a match. Before the start, its creator thereby cancels it."""
        body = {"action": {"type": "resign"}}
        acted = await self._http.call(Acted, "POST", "/v1/matches/{}/actions", match, body=body)
        return acted.state

    def salt(self, match: str) -> str:
        """The salt that this client sends in a match; nobody else can foresee it."""
        return hmac.new(self._salt_key, match.encode(), "sha256").hexdigest()[:32]

    async def mine(
        self, status: str | None = None, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[State]:
        """The account's matches, newest first."""
        return await self._http.pages(
            State, "matches", "/v1/me/matches", query={"status": status}, limit=limit, cursor=cursor
        )

    async def invitations(
        self, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[State]:
        return await self._http.pages(
            State, "matches", "/v1/me/invitations", limit=limit, cursor=cursor
        )

    async def events(self, match: str, after: int = 0) -> list[Event]:
        events: list[Event] = []
        cursor: int | None = after
        while cursor is not None:
            query = {"after": cursor}
            answer = await self._http.json("GET", "/v1/matches/{}/events", match, query=query)
            events += map(Event.read, answer["events"])
            cursor = answer["next"]
        return events

    async def record(self, match: str) -> Json:
        """The whole match as plain JSON, to save for `dicehall verify`."""
        return await self._http.json("GET", "/v1/matches/{}/record", match)

    async def advice(self, match: str) -> MatchAdvice:
        """Your choices in the light of the score, best first. Only against the computer."""
        return await self._http.call(MatchAdvice, "GET", "/v1/matches/{}/advice", match)

    async def analysis(self, match: str) -> Analysis:
        """Luck and skill in a finished match."""
        return await self._http.call(Analysis, "GET", "/v1/matches/{}/analysis", match)

    async def presence(self, match: str) -> Presence:
        return await self._http.call(Presence, "GET", "/v1/matches/{}/presence", match)

    async def chat(
        self, match: str, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[Chat]:
        """What has been said at the table."""
        return await self._http.pages(
            Chat, "messages", "/v1/matches/{}/chat", match, limit=limit, cursor=cursor
        )

    async def say(self, match: str, text: str) -> Chat:
        return await self._http.call(
            Chat, "POST", "/v1/matches/{}/chat", match, body={"text": text}
        )

    def _act_on(self, state: State, move: Move) -> Json:
        action = wire(move)
        if action.get("type") == "roll":
            action.setdefault("salt", self.salt(state.id))
        return {"action": action, "seq": state.seq}


def _seat(opponent: Opponent) -> Json:
    if isinstance(opponent, Account):
        return {"kind": "invite", "account_id": opponent.id}
    if not isinstance(opponent, str):
        return dict(opponent)
    if opponent in ("open", "roster"):
        return {"kind": opponent}
    return {"kind": "bot", "level": opponent}
