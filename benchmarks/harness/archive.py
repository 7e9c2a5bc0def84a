"""A SQLite database with a long past, made by copying the template matches with bulk SQL."""

import hashlib
import os
import random
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine

from benchmarks.harness.rivals import ROOT
from benchmarks.harness.templates import Templates
from dicehall.matches import totals
from dicehall.storage.packing import SPAN
from dicehall.storage.packs import SEPARATOR, pack

MATCHES_PER_ACCOUNT = 20

_YEAR = 365 * 86_400_000


def fingerprint() -> str:
    """It changes when a database that was kept would no longer be the one made today."""
    here = Path(__file__)
    sources = [here, here.with_name("templates.py"), *ROOT.glob("migrations/*/versions/*.py")]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()[:8]


def fill(
    database: Path,
    templates: Templates,
    matches: int,
    regulars: int,
    log_every: int,
    *,
    notices: bool = False,
) -> None:
    """Bring a database that holds the templates up to this many finished matches, with packed logs.

    The account called Regular gets about `regulars` of them, spread over the whole past.
    """
    with closing(sqlite3.connect(database)) as conn:
        for pragma in ("journal_mode=OFF", "synchronous=OFF", "cache_size=-1000000"):
            conn.execute(f"PRAGMA {pragma}")
        _plan(conn, templates, max(0, matches - len(templates.weights)), regulars)
        _copy_accounts(conn, templates.accounts[1])
        _copy_matches(conn, templates, notices)
        _copy_logs(conn, templates, log_every)
        _total_ratings(conn)
        conn.commit()
    _total_matches(database)
    with database.open("rb") as file:
        os.fsync(file)  # or the kernel would still be writing during the measurements


def _old_id(number: int, chance: random.Random) -> str:
    """As long as a real id, in order as real ids are, and before any that is made from now on."""
    return f"00{number:07x}{chance.getrandbits(80):020x}"


def _plan(conn: sqlite3.Connection, templates: Templates, matches: int, regulars: int) -> None:
    chance = random.Random(1)
    regular, typical = templates.accounts
    others = [_old_id(n, chance) for n in range(max(2, matches // MATCHES_PER_ACCOUNT))]
    players = [typical, *others]
    kinds = [match for match, weight in templates.weights.items() for _ in range(weight)]

    def copies() -> Iterator[tuple[object, ...]]:
        for number in range(matches):
            first, second = chance.sample(players, 2)
            first = regular if number * regulars % matches < regulars else first
            age = _YEAR * (matches - number) // matches
            yield number, _old_id(number, chance), chance.choice(kinds), first, second, age

    conn.execute("CREATE TEMP TABLE people (n INTEGER PRIMARY KEY, id)")
    conn.executemany("INSERT INTO people VALUES (?, ?)", enumerate(others))
    conn.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY, id, model, first, second, age)")
    conn.executemany("INSERT INTO copies VALUES (?, ?, ?, ?, ?, ?)", copies())


def _copy(conn: sqlite3.Connection, table: str, plan: str, where: str, **changed: str) -> None:
    """For each row `p` of the plan, add the table's rows `t` that match, with some changes."""
    columns = [row[1] for row in conn.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changed.get(column, f't."{column}"') for column in columns)
    # Reading from the table itself would make SQLite stage every new row before it wrote any.
    conn.execute(f"CREATE TEMP TABLE model AS SELECT * FROM {table}")
    if "match_id" in columns:
        conn.execute("CREATE INDEX temp.model_match ON model (match_id)")
    conn.execute(f"INSERT INTO {table} SELECT {values} FROM {plan} p CROSS JOIN model t ON {where}")
    conn.execute("DROP TABLE model")


def _copy_accounts(conn: sqlite3.Connection, model: str) -> None:
    names = {"name": "'Player ' || p.n", "name_key": "'player ' || p.n"}
    _copy(conn, "accounts", "people", f"t.id = '{model}'", id="p.id", **names)
    token = {"id": "p.id", "account_id": "p.id", "hash": "lower(hex(randomblob(32)))"}
    _copy(conn, "tokens", "people", f"t.account_id = '{model}'", **token)


def _copy_matches(conn: sqlite3.Connection, templates: Templates, notices: bool) -> None:
    first = templates.accounts[0]
    account = f"iif(t.account_id = '{first}', p.first, p.second)"
    own = "t.match_id = p.model"
    ended = {"finished_at": "t.finished_at - p.age"}
    happened = {"match_id": "p.id", "at": "t.at - p.age"}
    match = {
        "id": "p.id",
        "created_at": "t.created_at - p.age",
        "final_state": "replace(t.final_state, p.model, p.id)",
    }
    _copy(conn, "matches", "copies", "t.id = p.model", **match, **ended)
    _copy(conn, "seats", "copies", own, match_id="p.id", account_id=account, **ended)
    _copy(conn, "rating_changes", "copies", own, account_id=account, serial="p.n + 99", **happened)
    _copy(conn, "public_results", "copies", own, match_id="p.id", **ended)
    if notices:
        told = {"id": "t.id - p.age * 1000", "body": "replace(t.body, p.model, p.id)"}
        _copy(conn, "notices", "copies", "instr(t.body, p.model)", account_id=account, **told)


def _copy_logs(conn: sqlite3.Connection, templates: Templates, log_every: int) -> None:
    first, second = templates.accounts
    conn.create_function("pack", 3, pack)
    conn.execute(
        f"""
        CREATE TEMP TABLE runs AS
        SELECT match_id, min(first_seq) AS first_seq, max(first_seq) AS last_change,
            count(*) AS change_count, group_concat(first_seq) AS first_seqs,
            group_concat(at) AS times, group_concat(events, ?) AS events
        FROM changes GROUP BY match_id, (first_seq - 1) / {SPAN}
        """,
        [SEPARATOR],
    )
    seated = f"replace(replace(t.events, '{second}', p.second), '{first}', p.first)"
    conn.execute(
        f"""
        INSERT INTO packs SELECT p.id, t.first_seq, t.last_change, t.change_count,
            pack(t.first_seqs, t.times, {seated})
        FROM copies p CROSS JOIN runs t ON p.n % {log_every} = 0 AND t.match_id = p.model
        """
    )


def _total_matches(database: Path) -> None:
    engine = create_engine(URL.create("sqlite", database=str(database)), poolclass=NullPool)
    with engine.begin() as conn:
        totals.rebuild(conn)


def _total_ratings(conn: sqlite3.Connection) -> None:
    """Each account's count of games is true. Its rating is arbitrary."""
    conn.execute(
        """
        INSERT OR REPLACE INTO ratings
            (account_id, game, rating, deviation, games, serial, bot, standing)
        SELECT account_id, game, rating, 80, games, serial, false,
            rating * 100 + iif(games < 10, 0, 1000000000)
        FROM (
            SELECT account_id, game, count(*) AS games, max(serial) AS serial,
                1200 + sum(serial) % 600 AS rating
            FROM rating_changes GROUP BY account_id, game
        )
        """
    )
