"""Tournaments as the API shows them. The shapes are in `api.models.tournaments`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import orjson
from sqlalchemy import Connection, select

from dicehall.pairing import series
from dicehall.pairing.bracket import Side, Vacancy
from dicehall.pairing.cut import Cut
from dicehall.pairing.model import Result
from dicehall.pairing.scores import exact
from dicehall.pairing.standings import Standing
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.tournaments import roles
from dicehall.times import SECOND, from_datetime, to_wire
from dicehall.tournaments import round_dates, settings, timer
from dicehall.tournaments.access import ORGANISING
from dicehall.tournaments.records import Entry, Fixture, Tournament, count_active
from dicehall.tournaments.snapshot import Snapshot
from dicehall.tournaments.stages import Stage
from dicehall.wire import MAX_BODY

Json = dict[str, Any]

PUSHED_ROWS = 50
RESERVES_SHOWN = 16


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
    chosen = shown.settings.model_dump(mode="json") | settings.of_stages(shown.stages)
    entry_count = count_active(conn, shown.id)
    return chosen | {
        "id": shown.id,
        "rounds": settings.shown_rounds(shown),
        "round_dates": [to_wire(from_datetime(date)) for date in shown.settings.round_dates],
        "starts_at": starts_at and to_wire(from_datetime(starts_at)),
        "status": shown.status,
        "round": shown.round,
        "paused": shown.paused,
        "awaiting_advance": shown.waiting,
        "stage": shown.stage_number,
        "stages": [_stage(stage, entry_count) for stage in shown.stages],
        "awaiting_cut": shown.between_stages and shown.waiting,
        **_times(shown),
        "takes_entries": _takes_entries(shown),
        "entry_count": entry_count,
        "organisers": organisers(conn, shown.id),
        "note": shown.note,
        "version": shown.version,
        "created_at": to_wire(shown.created_at),
        "started_at": shown.started_at and to_wire(shown.started_at),
        "finished_at": shown.finished_at and to_wire(shown.finished_at),
    }


def _stage(stage: Stage, entry_count: int) -> Json:
    begun = stage.started_at is not None
    field = entry_count if stage.number == 1 else len(stage.qualifiers or ()) if begun else None
    return {
        "number": stage.number,
        "format": stage.format.id,
        "take": stage.take,
        "first_round": stage.rounds_before + 1 if begun or stage.number == 1 else None,
        "rounds": stage.rounds or stage.format.chosen_rounds,
        "entry_count": field,
        "started_at": stage.started_at and to_wire(stage.started_at),
    }


def _times(shown: Tournament) -> Json:
    running = shown.status == "running"
    timed = running and not (shown.waiting or shown.between_stages)
    ends_at = timer.ends_at(shown) if timed else None
    left = shown.timer_left if timed and shown.paused else None
    goes_on = shown.next_stage or not 0 < shown.stage.last_round <= shown.round
    date = round_dates.date_of(shown, shown.round + 1) if running and goes_on else None
    return {
        "next_round_at": date and to_wire(date),
        "ends_at": ends_at and to_wire(ends_at),
        "seconds_left": None if left is None else number(max(left, 0) / SECOND),
    }


def _takes_entries(shown: Tournament) -> bool:
    if shown.status != "running":
        return shown.status == "open"
    is_last = 0 < shown.stage.last_round <= shown.round
    return shown.takes_entries_now and shown.stage.format.takes_late_entries and not is_last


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
        "paused": shown.paused,
        "no_shows": shown.no_shows,
        "byes": [{"round": n, "points": number(worth)} for n, worth in sorted(shown.byes.items())],
    }


def status_of(shown: Fixture) -> str:
    return "playing" if shown.state == "ready" else shown.state


def _result(shown: Result) -> Json:
    return {name: value for name, value in asdict(shown).items() if value or name != "unscored"}


def pairing(shown: Fixture, of: Tournament, people: Mapping[str, Entry]) -> Json:
    bye = "pairing" if shown.requested is None else "requested"
    points = of.stage_of(shown).format.points(shown)
    return {
        "id": shown.id,
        "stage": shown.stage,
        "group": shown.group,
        "round": shown.round,
        "table": shown.table,
        "entries": shown.entries,
        "names": [people[entry_id].name for entry_id in shown.entries],
        "status": status_of(shown),
        "postponed": None if shown.result else shown.postponed,
        "matches": shown.matches,
        "result": shown.result and _result(shown.result),
        "points": {key: number(value) for key, value in points.items()},
        "match_wins": series.wins(shown.entries, shown.outcomes),
        "bye": bye if shown.is_bye else None,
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
    stage = snapshot.tournament.stages[row.stage - 1]
    outcomes = Counter(line.outcome for line in row.card if line.round > stage.rounds_before)
    tiebreaks = zip(stage.tiebreaks, row.tiebreaks, strict=True)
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
        "stage": row.stage,
        "group": row.group,
        "group_rank": row.group_rank,
    }


def crosstable_row(row: Standing, snapshot: Snapshot) -> Json:
    rounds = [line._asdict() | {"points": number(line.points)} for line in row.card]
    return standing(row, snapshot) | {"rounds": rounds}


def last_round(rows: Sequence[Standing]) -> int:
    return max((row.card[-1].round for row in rows if row.card), default=0)


def cut(shown: Cut, stage: Stage, snapshot: Snapshot) -> Json:
    def row(each: Standing) -> Json:
        person = snapshot.entries[each.entry]
        place = {"rank": each.rank, "points": number(each.points)}
        return {"entry_id": person.id, "name": person.name, "status": person.status, **place}

    of = snapshot.tournament
    waits = of.between_stages and of.next_stage is stage
    return {
        "stage": stage.number,
        "take": stage.take,
        "status": "made" if stage.started_at else "waiting" if waits else "provisional",
        "qualifiers": [row(each) for each in shown.qualifiers],
        "reserves": [row(each) for each in shown.reserves[:RESERVES_SHOWN]],
        "tied": shown.tied,
        "chosen": stage.chosen_by_hand,
    }


def bracket(snapshot: Snapshot, stage: Stage) -> list[Json]:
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
    changed = [fixture for fixture in snapshot.announced if fixture.version > since]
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
