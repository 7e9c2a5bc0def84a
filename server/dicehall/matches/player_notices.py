"""The notices that a match's players get. Each is stored with the change that causes it."""

from sqlalchemy import Connection

from dicehall.matches.lifecycle import MatchCalledOff, MatchCreated, MatchStarted
from dicehall.matches.listeners import Listeners
from dicehall.matches.model import Match
from dicehall.notices import Notices


class PlayerNotices:
    def __init__(self, listeners: Listeners, notices: Notices) -> None:
        self._send = notices.send
        listeners.in_transaction(MatchCreated, self._created)
        listeners.in_transaction(MatchStarted, self._started)
        listeners.in_transaction(MatchCalledOff, self._called_off)

    def _created(self, conn: Connection, event: MatchCreated, match: Match) -> None:
        setup = match.setup
        invited = [s.account_id for s in setup.seats if s.kind == "invite" and s.account_id]
        about = {"match": event.match, "account_id": setup.seats[0].account_id}
        if setup.rematch_of is None:
            self._send(conn, invited, "invited", **about)
        else:
            self._send(conn, invited, "rematch_offered", **about, rematch_of=setup.rematch_of)

    def _started(self, conn: Connection, event: MatchStarted, match: Match) -> None:
        if event.announce:
            about = {"tournament": event.tournament} if event.tournament else {}
            self._send(conn, match.setup.people, "match_ready", match=event.match, **about)

    def _called_off(self, conn: Connection, event: MatchCalledOff, match: Match) -> None:
        setup = match.setup
        if event.cause == "cancelled":
            self._send(conn, setup.named[1:], "invitation_cancelled", match=event.match)
        elif event.cause == "declined":
            self._send(conn, setup.people, "invitation_declined", match=event.match)
        else:
            self._send(conn, setup.named, "match_expired", match=event.match)
