import sqlite3
from contextlib import closing

import pytest

from dicehall.storage.tables import all_tables
from tests.support.operating import command, refused_command
from tests.support.wire import RESIGN, ROLL, eventually, play_out, start_match


def name_of(url):
    return url.rpartition("/")[2]


async def test_a_hall_moves_to_postgres_and_everything_goes_on(serve, sqlite_url, postgres):
    old = await serve()
    ada, bob = await old.register("Ada 🎲"), await old.register("Bob\\N")
    rated = await start_match([ada, bob], rated=True)
    await ada.act(rated, ROLL)
    await bob.act(rated, RESIGN)
    live = await start_match([ada, bob], "farkle", options={"target": 1000})
    await ada.act(live, ROLL)
    await ada.post(f"/v1/matches/{live}/chat", {"text": 'tab\\t, "quote"'})
    body = {"name": "Club night", "game": "farkle", "format": "swiss", "online": False}
    tournament = f"/v1/tournaments/{(await ada.post('/v1/tournaments', body))['id']}"
    for name in "ABC":
        await ada.post(f"{tournament}/entries", {"name": name, "rating": 1500})
    await ada.post(f"{tournament}/start")

    async def is_rated():
        return (await ada.get(f"/v1/accounts/{ada.id}"))["ratings"]

    await eventually(is_rated)
    paths = ["/v1/me/matches", "/v1/me/notices", f"/v1/accounts/{ada.id}", f"{tournament}/pairings"]
    paths += [f"/v1/matches/{rated}/record", f"/v1/matches/{live}/chat", f"{tournament}/standings"]
    before = [await ada.get(path) for path in paths]
    target = postgres.new_database()
    assert "Another server is using" in await refused_command("copy-database", sqlite_url, target)
    await old.stop()

    output = await command("copy-database", sqlite_url, target)
    assert "100%" in output
    assert all(f"  {table}\n" in output for table in all_tables().tables)
    assert "already holds" in await refused_command("copy-database", sqlite_url, target)

    new = await serve(database=target)
    assert [await ada.on(new).get(path) for path in paths] == before
    assert await new.log_in("ada 🎲")
    assert (await play_out(live, ada.on(new), bob.on(new)))["status"] == "finished"
    assert "Another server is using" in await refused_command("copy-database", sqlite_url, target)


@pytest.fixture
async def source(server, sqlite_url):
    await server.table()
    await server.stop()
    return sqlite_url


@pytest.mark.parametrize(
    "meddling", ["RETURN NULL", "NEW.at = NEW.at + 1; RETURN NEW"], ids=["lost", "changed"]
)
async def test_a_row_that_does_not_arrive_intact_undoes_the_copy(
    source, postgres, postgres_url, meddling
):
    postgres.sql(
        f"CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN {meddling}; END';"
        "CREATE TRIGGER meddle BEFORE INSERT ON changes FOR EACH ROW EXECUTE FUNCTION meddle()",
        name_of(postgres_url),
    )
    assert "changes did not arrive" in await refused_command("copy-database", source, postgres_url)
    assert postgres.sql("SELECT count(*) FROM accounts", name_of(postgres_url)) == "0"


async def test_a_value_that_postgres_refuses_names_its_table(source, postgres_url):
    with closing(sqlite3.connect(source.removeprefix("sqlite:///"))) as conn, conn:
        conn.execute("UPDATE seats SET label = ?", ["a\0b"])
    assert "Copying seats failed" in await refused_command("copy-database", source, postgres_url)


async def test_wrong_addresses_are_refused_and_make_nothing(sqlite_url, postgres_url, tmp_path):
    for pair in [(postgres_url, sqlite_url), (sqlite_url, sqlite_url), ("file.db", postgres_url)]:
        assert "then postgresql://" in await refused_command("copy-database", *pair)
    typo = f"sqlite:///{tmp_path}/typo.db"
    assert "no database at" in await refused_command("copy-database", typo, postgres_url)
    assert list(tmp_path.glob("typo*")) == []
