"""What a tournament's webhooks are told."""

from typing import Any

from sqlalchemy import Connection

from dicehall.deliveries.queue import MAX_WAITING, News
from dicehall.deliveries.webhook_bodies import harmless
from dicehall.games.base import Json
from dicehall.notices.wording import listed
from dicehall.storage.tables.tournaments import pairings
from dicehall.tournaments import views
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import entries_in, find_fixtures, find_tournament
from dicehall.tournaments.snapshot import Snapshot
from dicehall.tournaments.store import Before

FINISHED = "tournament_finished"

_LEADERS = 3
_SENTENCES = {
    "tournament_started": "{name} has started.",
    "round_started": "Round {round} of {name} has begun.",
    "tournament_cancelled": "{name} was cancelled.",
    FINISHED: "{name} has finished.",
}


def of_edit(edit: TournamentEdit, before: Before) -> list[News]:
    tournament, about = edit.tournament, {"tournament": edit.id}
    news = []
    if before.status == "open" and tournament.status in ("running", "finished"):
        news.append(News("tournament_started", about))
    if before.status != "open" and tournament.status != "cancelled":
        decided = (pairings.c.version == tournament.version, pairings.c.state == "decided")
        news += [
            News("pairing_decided", about | {"pairing": fixture.id})
            for fixture in find_fixtures(edit.conn, edit.id, *decided, limit=MAX_WAITING)
            if fixture.result and not fixture.result.automatic
        ]
    if tournament.round > before.round and not tournament.stage.format.continuous:
        news.append(News("round_started", {**about, "round": tournament.round}))
    if tournament.status != before.status and tournament.status in ("finished", "cancelled"):
        news.append(News(f"tournament_{tournament.status}", about))
    return news


def with_names(conn: Connection, stored: Json) -> Json | None:
    """The data as it is sent. None for a result that has been taken back since."""
    tournament = find_tournament(conn, stored["tournament"])
    data = stored | {"name": tournament.settings.name}
    if "pairing" in stored:
        found = find_fixtures(conn, tournament.id, pairings.c.id == stored["pairing"])
        if not found or found[0].result is None:
            return None
        data["pairing"] = views.pairing(found[0], tournament, entries_in(conn, *found))
    return data


def leaders(ranked: Snapshot) -> list[Json]:
    return [
        {"rank": each.rank, "entry_id": each.entry, "name": ranked.entries[each.entry].name}
        for each in ranked.standings_of(None)[:_LEADERS]
    ]


def sentence(kind: str, data: Json) -> str:
    name = harmless(data["name"])
    if kind == "pairing_decided":
        pairing = data["pairing"]
        result, ids = pairing["result"], pairing["entries"]
        totals = [result["totals"].get(entry) for entry in ids]
        winners = [ids.index(entry) for entry in result["winners"]]
        return f"{name}, round {pairing['round']}: {score(pairing['names'], totals, winners)}"
    places = [
        f" Place {each['rank']}: {harmless(each['name'])}." for each in data.get("leaders", ())
    ]
    return _SENTENCES[kind].format(name=name, round=data.get("round")) + "".join(places)


def score(names: list[Any], totals: list[Any], winners: list[int]) -> str:
    """`“Ada” (212) beat “Bo” (180).`"""
    shown = [
        harmless(name or "Deleted account") + ("" if total is None else f" ({total:,})")
        for name, total in zip(names, totals, strict=True)
    ]
    if len(shown) == 1:
        return f"{shown[0]} {'finished' if winners else 'forfeited'}."
    won = [each for seat, each in enumerate(shown) if seat in winners]
    lost = [each for seat, each in enumerate(shown) if seat not in winners]
    if won and lost:
        return f"{listed(won)} beat {listed(lost)}."
    return f"{listed(won)} drew." if won else f"There was no winner between {listed(lost)}."
