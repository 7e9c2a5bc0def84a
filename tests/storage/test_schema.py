import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import Column, Integer, MetaData, Table, text

from dicehall.errors import CannotStart
from dicehall.settings import Settings
from dicehall.storage import open_database
from dicehall.storage.tables import all_tables


async def differences(db, metadata):
    return await db.read(lambda conn: compare_metadata(MigrationContext.configure(conn), metadata))


async def test_the_migrations_and_the_table_definitions_agree(db):
    assert await differences(db, all_tables()) == []


async def test_that_comparison_notices_a_column_with_no_migration(db):
    changed = MetaData(naming_convention=all_tables().naming_convention)
    for table in all_tables().sorted_tables:
        table.to_metadata(changed)
    Table("matches", changed, Column("extra", Integer), extend_existing=True)
    assert [difference[0] for difference in await differences(db, changed)] == ["add_column"]


async def test_a_database_from_a_newer_version_is_refused_and_left_alone(db):
    await db.write(lambda conn: conn.execute(text("UPDATE alembic_version SET version_num='9999'")))
    with pytest.raises(CannotStart, match="newer version"):
        await db.migrate()
    assert await db.read(lambda conn: conn.scalar(text("SELECT * FROM alembic_version"))) == "9999"


async def test_sqlite_commits_durably_and_keeps_foreign_keys(sqlite_url):
    db = open_database(Settings(database=sqlite_url))
    pragmas = ["journal_mode", "synchronous", "foreign_keys"]
    found = await db.write(lambda conn: [conn.scalar(text(f"PRAGMA {p}")) for p in pragmas])
    await db.close()
    assert found == ["wal", 2, 1]
