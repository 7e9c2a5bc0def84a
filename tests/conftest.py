"""Databases and servers for every test."""

import asyncio
import gc
import logging
import os
import shutil
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from dicehall.api import specs
from dicehall.settings import Settings
from dicehall.storage import open_database
from tests.support import savings
from tests.support.conformance import conformance  # noqa: F401
from tests.support.servers import Clock, Server, ServerProcess
from tests.support.services import Postgres, Redis

settings.register_profile(
    "dicehall", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("dicehall")

for variable in [name for name in os.environ if name.startswith("DICEHALL_")]:
    del os.environ[variable]


# Three workers share two cores: NumPy's helper threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
savings.keep_scratch_files_in_memory()
savings.share_compiled_statements()
savings.share_command_trees()

LONGEST = ("whole_events", "fuzzing", "faults", "guides", "real_process", "queue_races", "web")


def pytest_collection_modifyitems(items):
    """The long tests go first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: not any(word in item.location[0] for word in LONGEST))
    gc.freeze()
    gc.set_threshold(10_000, 20, 20)


def pytest_configure(config):
    if hasattr(config, "cache"):  # Playwright's Node starts anew for each browser.
        os.environ.setdefault("NODE_COMPILE_CACHE", str(config.cache.mkdir("node")))


def pytest_addoption(parser):
    parser.addoption("--sqlite-only", action="store_true", help="leave out the PostgreSQL twins")


def pytest_generate_tests(metafunc):
    """The API and storage tests, and any marked `both_databases`, run once on each."""
    test = metafunc.definition
    folder = test.path.relative_to(metafunc.config.rootpath / "tests").parts[0]
    twinned = folder in ("api", "storage") or test.get_closest_marker("both_databases")
    if twinned and "backend" in metafunc.fixturenames and not metafunc.config.option.sqlite_only:
        metafunc.parametrize("backend", ["sqlite", "postgres"])


@pytest.fixture
def backend():
    return "sqlite"


@pytest.fixture(scope="session")
def postgres():
    """A shared PostgreSQL. A test that stops one starts its own."""
    server = Postgres()
    yield server
    server.close()


@pytest.fixture(scope="session")
def redis():
    """A shared Redis or Valkey. A test that stops one starts its own."""
    server = Redis()
    yield server
    server.close()


@pytest.fixture(scope="session")
def templates():
    """A migrated database of each kind, since copying one is quicker than migrating."""
    return {}


async def migrated(url):
    db = open_database(Settings(database=url))
    await db.migrate()
    await db.close()
    return url


@pytest.fixture
async def sqlite_url(templates, tmp_path, tmp_path_factory):
    if "sqlite" not in templates:
        path = tmp_path_factory.mktemp("template") / "dicehall.db"
        await migrated(f"sqlite:///{path}")
        templates["sqlite"] = path
    return f"sqlite:///{shutil.copy(templates['sqlite'], tmp_path)}"


@pytest.fixture
async def postgres_url(templates, postgres):
    if "postgres" not in templates:
        templates["postgres"] = (await migrated(postgres.new_database())).rpartition("/")[2]
    async with postgres.copy_of(templates["postgres"]) as url:
        yield url


@pytest.fixture
def database_url(backend, request):
    return request.getfixturevalue(f"{backend}_url")


@pytest.fixture
async def db(database_url):
    database = open_database(Settings(database=database_url))
    yield database
    await database.close()


@pytest.fixture(scope="session")
def cache_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session")
def specifications():
    """Made ahead, since checking a first answer would otherwise stall a test for seconds."""
    specs.openapi()
    specs.asyncapi()
    gc.freeze()


@pytest.fixture
def register():
    """`register(GAMES, game)` lasts until the test's nodes and all their work have ended."""
    with ExitStack() as stack:
        yield lambda registry, entry: stack.enter_context(registry.including(entry))


@pytest.fixture
async def serve(database_url, cache_dir, caplog, specifications, register):
    """`await serve(**settings)` starts a node in this process. It must log no error."""
    servers, clock = [], Clock()

    async def start(chance=None, **settings):
        settings = {"database": database_url, "cache_dir": cache_dir, **settings}
        servers.append(Server(clock, chance, **settings))
        return await servers[-1].start()

    yield start
    await asyncio.gather(*(server.close() for server in servers))
    logged = caplog.get_records("setup") + caplog.get_records("call") + caplog.records
    assert [record.getMessage() for record in logged if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
async def nodes(postgres_url, redis, serve):
    """Two nodes of one service, in this process."""
    return [await serve(database=postgres_url, bus=redis.url) for _ in range(2)]


@pytest.fixture
async def serve_process(database_url, cache_dir, tmp_path, specifications):
    """`await serve_process(*flags, **settings)` starts `dicehall serve`."""
    processes = []

    async def start(*flags, **settings):
        settings = {"database": database_url, "cache_dir": cache_dir, **settings}
        log_path = tmp_path / f"server-{len(processes)}.log"
        processes.append(ServerProcess(log_path, *flags, **settings))
        return await processes[-1].start()

    yield start
    for process in processes:
        await process.close()
