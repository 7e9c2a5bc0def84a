"""Lists and statistics do no more work when ten times as many matches have been played.

Work is counted, not timed: SQLite's virtual machine steps, and the rows that PostgreSQL reads.
"""

from functools import partial

from dicehall.games import GAMES
from dicehall.lobby import listing
from dicehall.matches import totals
from dicehall.practice import reviews
from dicehall.ratings import profiles, records
from dicehall.settings import Settings
from dicehall.storage import open_database

PAGE = 10
LIVE = 40
REGULAR = "a1000000"
"""It plays one match in ten, so its own past grows with the rest."""

READS = {
    "lobby, waiting": lambda conn: listing.page(conn, "waiting", None, None, PAGE),
    "lobby, playing": lambda conn: listing.page(conn, "playing", "farkle", "n", PAGE),
    "leaders": lambda conn: records.leaders(conn, "farkle", False, None, PAGE),
    "leaders, far down": lambda conn: records.leaders(conn, "farkle", False, "9_300_a", PAGE),
    "leaders, bots": lambda conn: records.leaders(conn, "farkle", True, None, PAGE),
    "history": lambda conn: profiles.public_match_ids(conn, REGULAR, "farkle", None, PAGE),
    "history, far back": lambda c: profiles.public_match_ids(c, REGULAR, None, "m10001000", PAGE),
    "rating history": lambda conn: records.rating_history(conn, REGULAR, "farkle", "900", PAGE),
    "statistics": lambda conn: range(min(played_since(conn, None), PAGE)),
    "statistics of a sitting": lambda conn: range(played_since(conn, -PAGE * 10 - LIVE + 1)),
    "trends": lambda conn: reviews.trends(conn, REGULAR, GAMES["farkle"])["matches"][:PAGE],
}

ROWS_READ = """
    SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
    WHERE relnamespace = 'public'::regnamespace
"""


def played_since(conn, since):
    return totals.stats(conn, REGULAR, since)["farkle"]["played"]


def grow(conn, start, stop):
    """Add matches and a tenth as many accounts. The live matches and the bots are the oldest."""

    def add(table, first, last, columns, where="true"):
        numbers = f"SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {last}"
        conn.exec_driver_sql(
            f"WITH RECURSIVE numbers(n) AS ({numbers}) INSERT INTO {table} ({', '.join(columns)}) "
            f"SELECT {', '.join(map(str, columns.values()))} FROM numbers WHERE {where}"
        )

    account, bot, game = "'a' || (1000000 + n)", "n BETWEEN 1 AND 20", {"game": "'farkle'"}
    person = {"id": account, "name": account, "guest": False, "bot": bot, "banned": "n = 30"}
    add("accounts", start // 10, stop // 10, person | {"created_at": 0})
    skill = {"rating": 1500, "deviation": 50, "games": 20, "serial": 0, "standing": "n * 7 % 1000"}
    add("ratings", start // 10, stop // 10, {"account_id": account, "bot": bot, **game, **skill})

    match = "'m' || (10000000 + n)"
    live = "CASE WHEN n % 2 = 0 THEN 'waiting' ELSE 'playing' END"
    status = {"status": f"CASE WHEN n < {LIVE} THEN {live} ELSE 'finished' END", **game}
    setup = {"options": "'{}'", "visibility": "'public'", "rated": True, "secret": "''"}
    zeros = dict.fromkeys(("revision", "created_at", "due_seq"), 0)
    add("matches", start, stop, {"id": match, **status, **setup, **zeros})
    host = f"CASE WHEN n % 10 = 0 THEN '{REGULAR}' ELSE 'a' || (1000000 + n / 10) END"
    # Each match that is added ended before the others, so a sitting always holds the same ones.
    seat = {"match_id": match, "invited": False, "finished_at": "-n", **status}
    add("seats", start, stop, {**seat, "seat": 0, "kind": "'person'", "account_id": host})
    add("seats", start, stop, {**seat, "seat": 1, "kind": "'open'"})
    change = {"account_id": host, "serial": "n", "match_id": match, **game}
    add("rating_changes", start, stop, change | dict.fromkeys(("at", "before", "after"), 0))
    totals.rebuild(conn)
    if conn.dialect.name == "postgresql":  # as autovacuum would
        conn.exec_driver_sql("ANALYZE")


def work_of(read, conn):
    if conn.dialect.name == "postgresql":  # or it would read tables as small as these whole
        conn.exec_driver_sql("SET LOCAL enable_seqscan = off")
    for _ in range(10):  # PostgreSQL may change to a generic plan once a statement is familiar
        assert len(read(conn)) == PAGE
    if conn.dialect.name == "postgresql":
        before = conn.exec_driver_sql(ROWS_READ).scalar()
        read(conn)
        return int(conn.exec_driver_sql(ROWS_READ).scalar() - before)
    steps, raw = [], conn.connection.driver_connection
    raw.set_progress_handler(lambda: steps.append(1), 1)
    read(conn)
    raw.set_progress_handler(None, 0)
    return len(steps)


async def work_by_size(url, sizes):
    db = open_database(Settings(database=url, database_seconds=3600))
    work = {name: [] for name in READS}
    try:
        for start, stop in zip((0, *sizes), sizes, strict=False):
            await db.write(partial(grow, start=start, stop=stop))
            for name, read in READS.items():
                work[name].append(await db.read(partial(work_of, read)))
    finally:
        await db.close()
    return work


async def test_lobby_histories_and_leaderboards_do_not_grow_with_the_past(database_url):
    work = await work_by_size(database_url, (2_000, 20_000))
    assert all(short > 0 for short, _ in work.values())
    assert {name: (short, long) for name, (short, long) in work.items() if long > 2 * short} == {}
