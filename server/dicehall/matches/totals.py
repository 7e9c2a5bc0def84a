"""An account's statistics, kept as running totals so that they cost the same after any past.

A match is added in the transaction that ends it, which the log's key lets happen only once. An
attempt at a deal is added when its deal closes, since a profile would tell others what it held.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, case, delete, func, select, text, update

from dicehall.games import GAMES
from dicehall.matches.lifecycle import MatchEnded
from dicehall.matches.listeners import Listeners
from dicehall.storage import Prepared, before_commit
from dicehall.storage.tables.matches import matches, seats
from dicehall.storage.tables.totals import account_totals

_total = account_totals.c

# These are text because SQLAlchemy compiles an upsert anew each time, and moves wait for this one.
_HIDDEN = "NOT (m.visibility = 'public' OR (m.rated AND m.visibility <> 'private'))"
_CHANGED_A_RATING = """EXISTS (
    SELECT 1 FROM rating_changes r WHERE r.match_id = s.match_id AND r.account_id = s.account_id
)"""
_SUMS = f"""
    SELECT s.account_id, s.game, count(*), count(*) FILTER (WHERE s.outcome = 'win'),
        coalesce(max(s.total), 0), coalesce(sum(s.five_of_a_kinds), 0),
        count(*) FILTER (WHERE {_HIDDEN}), count(*) FILTER (WHERE {_HIDDEN} AND {_CHANGED_A_RATING})
    FROM matches m
    CROSS JOIN seats s
    CROSS JOIN accounts a
    WHERE s.match_id = m.id AND a.id = s.account_id
        AND m.status = 'finished' AND NOT m.sealed AND a.name IS NOT NULL AND {{which}}
    GROUP BY s.account_id, s.game
    ORDER BY s.account_id, s.game
"""
_INSERT = f"INSERT INTO account_totals AS t ({', '.join(_total.keys())})"
_RECOUNT = _SUMS.format(which="true")
_ADD_SQL = f"""
    {_INSERT} {_SUMS.format(which="m.id IN :ids")}
    ON CONFLICT (account_id, game) DO UPDATE SET
        played = t.played + excluded.played,
        wins = t.wins + excluded.wins,
        best_total = CASE WHEN excluded.best_total > t.best_total
            THEN excluded.best_total ELSE t.best_total END,
        feats = t.feats + excluded.feats,
        hidden = t.hidden + excluded.hidden
"""
_ADD = Prepared(text(_ADD_SQL).bindparams(bindparam("ids", expanding=True)))

_PRIVATELY_SEATED = (
    select(seats.c.account_id, seats.c.game)
    .join_from(matches, seats)
    .where(matches.c.id == bindparam("id"), matches.c.visibility == "private")
    .order_by(seats.c.account_id)
)


def keep_totals(listeners: Listeners) -> None:
    listeners.in_transaction(
        MatchEnded,
        lambda conn, ended, _: before_commit(conn, add, ended.match),
        wants=lambda match: match.status == "finished" and bool(match.setup.people),
    )


def add(conn: Connection, match_ids: Sequence[str]) -> None:
    """Count matches that have just ended or been unsealed. Rows are locked in one order."""
    _ADD.run(conn, {"ids": list(match_ids)})


def add_rating(conn: Connection, match_id: str) -> None:
    """Count a match that has just changed its players' ratings."""
    for account_id, game in conn.execute(_PRIVATELY_SEATED, {"id": match_id}).all():
        own = update(account_totals).where(_total.account_id == account_id, _total.game == game)
        conn.execute(own.values(hidden_rated=_total.hidden_rated + 1))


def stats(conn: Connection, account_id: str, since: int | None = None) -> dict[str, Any]:
    """By game. With `since`, it sums the matches that finished from then on, and reads no other."""
    if since is None:
        figures = _total.game, _total.played, _total.wins, _total.best_total, _total.feats
        rows = conn.execute(select(*figures).where(_total.account_id == account_id)).all()
    else:
        rows = [row for game in GAMES for row in _since(conn, account_id, game, since)]
    found = {game: figures for game, *figures in rows}
    answer = {}
    for game in GAMES.values():
        played, wins, best_total, feats = found.get(game.id, (0, 0, 0, 0))
        answer[game.id] = {"played": played, "wins": wins, "best_total": best_total}
        if game.feat is not None:
            answer[game.id][game.feat.id] = feats
    return answer


def _since(conn: Connection, account_id: str, game: str, since: int) -> Sequence[Any]:
    sealed = select(matches.c.sealed).where(matches.c.id == seats.c.match_id).scalar_subquery()
    query = select(
        seats.c.game,
        func.count(),
        func.sum(case((seats.c.outcome == "win", 1), else_=0)),
        func.max(seats.c.total),
        func.sum(seats.c.five_of_a_kinds),
    ).where(
        seats.c.account_id == account_id,
        seats.c.game == game,
        seats.c.status == "finished",
        seats.c.finished_at >= since,
        ~sealed,
    )
    return conn.execute(query.group_by(seats.c.game)).all()


def hidden(conn: Connection, account_id: str) -> dict[str, int]:
    """How many finished matches a profile's list leaves out, and how many of them were rated."""
    query = select(_total.hidden, _total.hidden_rated).where(_total.account_id == account_id)
    games = conn.execute(query).all()
    return {
        "hidden_matches": sum(game.hidden for game in games),
        "hidden_rated_matches": sum(game.hidden_rated for game in games),
    }


def differences(conn: Connection) -> Iterator[str]:
    """A sentence for each total that is not what the matches give. It reads every seat."""
    stored, recounted = (
        {(row[0], row[1]): tuple(row[2:]) for row in rows}
        for rows in (conn.execute(select(account_totals)).all(), conn.execute(text(_RECOUNT)).all())
    )
    names, zeros = _total.keys()[2:], (0,) * (len(_total) - 2)
    for key in sorted(stored.keys() | recounted.keys()):
        pairs = zip(names, stored.get(key, zeros), recounted.get(key, zeros), strict=True)
        for name, kept, due in pairs:
            if kept != due:
                yield f"Account {key[0]}, {key[1]}: {name} is {kept}, and the matches give {due}."


def rebuild(conn: Connection) -> None:
    """Work every total out again, while no match is ending."""
    conn.execute(delete(account_totals))
    conn.execute(text(f"{_INSERT} {_RECOUNT}"))
