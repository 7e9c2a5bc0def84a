import pytest

from dicehall_client import Client
from dicehall_client.logins import LoginFile, SavedLogin
from tests.support.relay import Relay
from tests.support.terminal import Terminal
from tests.support.wire import PASSWORD


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("DICEHALL_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def relay(server):
    async with Relay(server.port) as relay:
        yield relay


@pytest.fixture
async def player(server):
    """`await player(name)` is a client that is a new guest, or with `registered` a member."""
    clients = []

    async def sign_in(name=None, *, registered=False, via=server, **options):
        clients.append(client := Client(via.url, **options))
        await (client.register(name, PASSWORD) if registered else client.guest(name))
        return client

    yield sign_in
    for client in clients:
        await client.close()


@pytest.fixture
async def terminal(server, player):
    """`await terminal(client)` opens `dicehall play` with that client's login saved."""
    terminals = []

    async def open_terminal(client=None, *, profile=None, **options):
        profile = profile or f"profile {len(terminals)}"
        if client is not None:
            LoginFile(server.url, profile).save(SavedLogin(client.token, "saved"))
        terminals.append(await Terminal(server.url, profile, **options).open())
        return terminals[-1]

    yield open_terminal
    for opened in terminals:
        await opened.close()
