"""A good enough game against the roster replaces the recording that it faced."""

from sqlalchemy import Connection

from dicehall import roster
from dicehall.matches import queries
from dicehall.matches.lifecycle import MatchEnded
from dicehall.matches.listeners import Listeners
from dicehall.matches.model import Match


def keep_good_games(listeners: Listeners) -> None:
    # In the transaction, because the match's last state already says `roster_replaced`.
    listeners.in_transaction(MatchEnded, _replace, wants=replaces_recording)


def replaces_recording(match: Match) -> bool:
    return (
        match.result is not None
        and match.setup.recording is not None
        and match.result["reason"] == "completed"
        and match.play.totals[0] > roster.TO_BEAT
    )


def _replace(conn: Connection, event: MatchEnded, match: Match) -> None:
    player, recorded = match.setup.seats
    assert player.account_id is not None
    assert recorded.slot is not None
    turns = roster.record_turns(queries.read_log(conn, event.match), 0)
    roster.overwrite(conn, player.account_id, recorded.slot, turns)
