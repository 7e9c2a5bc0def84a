"""Tournaments as the API shows them. The shapes are in `api.models.tournaments`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import orjson
from sqlalchemy import Connection, select

from dicehall.pairing import series
from dicehall.pairing.bracket import Side, Vacancy
from dicehall.pairing.scores import exact
from dicehall.pairing.standings import Standing
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.tournaments import roles
from dicehall.times import from_datetime, to_wire
from dicehall.tournaments import settings
from dicehall.tournaments.access import ORGANISING
from dicehall.tournaments.records import Entry, Fixture, Tournament, count_active
from dicehall.tournaments.snapshot import Snapshot
from dicehall.wire import MAX_BODY

Json = dict[str, Any]

PUSHED_ROWS = 50


def organisers(conn: Connection, tournament_id: str) -> list[Json]:
    query = (
        select(roles.c.account_id, accounts.c.name)
        .join_from(roles, accounts)
        .where(roles.c.tournament_id == tournament_id, roles.c.role.in_(ORGANISING))
        .order_by(roles.c.role, roles.c.account_id)
    )
    return [{"account_id": account, "name": name} for account, name in conn.execute(query)]


def tournament(conn: Connection, shown: Tournament) -> Json:
    starts_at = shown.settings.starts_at
    chosen = shown.settings.model_dump(mode="json") | settings.of_stage(shown.stages[0])
    return chosen | {
        "id": shown.id,
        "rounds": max(shown.stage.last_round, shown.round) or None,
        "starts_at": starts_at and to_wire(from_datetime(starts_at)),
        "status": shown.status,
        "round": shown.round,
        "paused": shown.paused,
        "awaiting_advance": shown.waiting,
        "entry_count": count_active(conn, shown.id),
        "organisers": organisers(conn, shown.id),
        "note": shown.note,
        "version": shown.version,
        "created_at": to_wire(shown.created_at),
        "started_at": shown.started_at and to_wire(shown.started_at),
        "finished_at": shown.finished_at and to_wire(shown.finished_at),
    }


def entry(shown: Entry) -> Json:
    return {
        "id": shown.id,
        "name": shown.name,
        "seed": shown.seed,
        "status": shown.status,
        "left_because": shown.left_because,
        "account_id": shown.account_id,
        "bot": shown.bot,
        "rating": None if shown.rating is None else number(shown.rating),
        "checked_in": shown.checked_in,
        "claimable": shown.claim_hash is not None,
        "link_id": shown.claim_hash and shown.claim_hash[:8],
        "no_shows": shown.no_shows,
        "byes": [{"round": n, "points": number(worth)} for n, worth in sorted(shown.byes.items())],
    }


def pairing(shown: Fixture, of: Tournament, people: Mapping[str, Entry]) -> Json:
    bye = "pairing" if shown.requested is None else "requested"
    points = of.stage_of(shown).format.points(shown)
    return {
        "id": shown.id,
        "round": shown.round,
        "table": shown.table,
        "entries": shown.entries,
        "names": [people[entry_id].name for entry_id in shown.entries],
        "status": "playing" if shown.state == "ready" else shown.state,
        "matches": shown.matches,
        "result": shown.result and asdict(shown.result),
        "points": {key: number(value) for key, value in points.items()},
        "match_wins": series.wins(shown.entries, shown.outcomes),
        "bye": bye if len(shown.entries) == 1 else None,
        "rematch": shown.rematch,
        "slot": shown.slot,
        "reports": [
            {
                "entry_id": by,
                "winners": said.winners,
                "forfeits": said.forfeits,
                "totals": said.totals,
            }
            for by, said in shown.reports.items()
        ],
        "disputed": len(shown.reports) > 1,  # two that agree are a result
    }


def standing(row: Standing, snapshot: Snapshot) -> Json:
    person = snapshot.entries[row.entry]
    outcomes = Counter(line.outcome for line in row.card)
    tiebreaks = zip(snapshot.tournament.stage.tiebreaks, row.tiebreaks, strict=True)
    return {
        "rank": row.rank,
        "entry_id": row.entry,
        "name": person.name,
        "points": number(row.points),
        "tiebreaks": [{"name": name, "value": number(value)} for name, value in tiebreaks],
        "seed": person.seed,
        "status": person.status,
        "played": outcomes["win"] + outcomes["draw"] + outcomes["loss"],
        "won": outcomes["win"],
        "drawn": outcomes["draw"],
        "lost": outcomes["loss"],
    }


def crosstable_row(row: Standing, snapshot: Snapshot) -> Json:
    rounds = [line._asdict() | {"points": number(line.points)} for line in row.card]
    return standing(row, snapshot) | {"rounds": rounds}


def last_round(snapshot: Snapshot) -> int:
    return max((row.card[-1].round for row in snapshot.standings if row.card), default=0)


def bracket(snapshot: Snapshot) -> list[Json]:
    stage = snapshot.tournament.stage
    if stage.started_at is None:
        return []

    def side(who: Side) -> Json:
        if isinstance(who, str):
            return {"entry_id": who, "name": snapshot.entries[who].name, "bye": False}
        return {"entry_id": None, "name": None, "bye": who is Vacancy.NOBODY}

    return [
        {
            "key": slot.key,
            "section": slot.section,
            "stage": slot.column,
            "position": slot.position,
            "round": slot.round,
            "label": slot.label,
            "sides": [f._asdict() | side(who) for f, who in zip(slot.feeds, sides, strict=True)],
            "pairing": made and made.id,
            "winner": winner if isinstance(winner, str) else None,
        }
        for slot, sides, made, winner, _ in stage.bracket(snapshot.state(stage))
    ]


def push(snapshot: Snapshot, state: Json, since: int) -> Json:
    """What watchers are told of the changes after version `since`."""
    of = snapshot.tournament
    changed = [fixture for fixture in snapshot.fixtures if fixture.version > since]
    rows = PUSHED_ROWS
    while True:
        message = {
            "type": "tournament",
            "tournament": of.id,
            "version": of.version,
            "state": state,
            "pairings": [pairing(fixture, of, snapshot.entries) for fixture in changed[:rows]],
            "standings": [standing(row, snapshot) for row in snapshot.standings[:rows]],
            "partial": of.removed > since or max(len(changed), len(snapshot.standings)) > rows,
        }
        if len(orjson.dumps(message)) <= MAX_BODY:
            return message
        rows //= 2


def number(value: float) -> float:
    """3 rather than 3.0."""
    return int(value) if value == int(value) else exact(value)
