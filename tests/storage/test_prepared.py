"""A prepared statement must do what SQLAlchemy would have done with it."""

import pytest
from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.exc import IntegrityError

from dicehall.errors import Unavailable
from dicehall.storage import Prepared
from dicehall.storage.prepared import LONGEST_LIST
from dicehall.storage.tables.accounts import accounts

ADD = Prepared(insert(accounts))
NAMES = select(accounts.c.name).order_by(accounts.c.id)
HOSTILE = "Zoë'); -- :id ? %s"


def account(number, **columns):
    flags = {"guest": number % 2 == 0, "bot": False, "banned": False}
    return {"id": f"a{number:02}", "name": f"n{number}", "created_at": 2**40, **flags, **columns}


async def test_rows_have_the_same_names_values_and_types_with_a_list_of_any_length(db):
    await db.write(lambda conn: ADD.run(conn, account(0, name=HOSTILE), account(1, name=None)))
    await db.write(lambda conn: ADD.run(conn, *map(account, range(2, 20))))
    query = (
        select(accounts.c.name, accounts.c.guest, accounts.c.created_at.label("at"))
        .where(accounts.c.id.in_(bindparam("ids")), accounts.c.id != "a03")
        .order_by(accounts.c.id)
    )
    prepared = Prepared(query)

    def both(conn, values):
        answers = prepared.all(conn, values), conn.execute(query, values).all()
        return [repr([row._asdict() for row in rows]) for rows in answers], len(answers[0])

    for length in [*range(LONGEST_LIST + 3), 2, 0]:
        values = {"ids": [f"a{number:02}" for number in range(length)]}
        (ours, theirs), count = await db.read(lambda conn, values=values: both(conn, values))
        assert (ours, count) == (theirs, length - (length > 3))


async def test_an_update_sets_the_columns_that_it_is_given_and_counts_its_rows(db):
    await db.write(lambda conn: ADD.run(conn, account(0), account(1)))
    change = Prepared(update(accounts).where(accounts.c.id == bindparam("which")))
    assert await db.write(lambda conn: change.run(conn, {"which": "a00", "name": HOSTILE})) == 1
    assert await db.write(lambda conn: change.run(conn, {"bot": True, "which": "a01"})) == 1
    assert await db.write(lambda conn: change.run(conn, {"which": "none", "name": "x"})) == 0
    query = select(accounts.c.name, accounts.c.bot).order_by(accounts.c.id)
    rows = await db.read(lambda conn: conn.execute(query).all())
    assert rows == [(HOSTILE, False), ("n1", True)]


async def test_a_refusal_is_sqlalchemys_error_and_undoes_the_whole_transaction(db):
    with pytest.raises(IntegrityError) as refusal:
        await db.write(lambda conn: ADD.run(conn, account(0), account(0, name="a secret")))
    assert "a secret" not in str(refusal.value)
    await db.write(lambda conn: ADD.run(conn, account(1)))
    assert await db.read(lambda conn: conn.scalars(NAMES).all()) == ["n1"]


async def test_a_savepoint_undoes_only_its_own_statements(db):
    def work(conn):
        ADD.run(conn, account(0))
        with pytest.raises(IntegrityError), conn.begin_nested():
            ADD.run(conn, account(1), account(0))
        ADD.run(conn, account(2))

    await db.write(work)
    assert await db.read(lambda conn: conn.scalars(NAMES).all()) == ["n0", "n2"]


async def test_a_database_that_cannot_be_written_is_unavailable(db, backend):
    def work(conn):
        if backend == "sqlite":
            conn.exec_driver_sql("PRAGMA query_only=ON")
        else:
            conn.exec_driver_sql("SET TRANSACTION READ ONLY")
        ADD.run(conn, account(0))

    with pytest.raises(Unavailable):
        await db.write(work)
    await db.write(lambda conn: ADD.run(conn, account(1)))
    assert await db.read(lambda conn: conn.scalars(NAMES).all()) == ["n1"]
