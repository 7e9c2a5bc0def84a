"""The client's commands, against a real server."""

import json
import os
import stat

import pytest

from dicehall_client.logins import LoginFile
from tests.support.sdk import EXAMPLE_BOT
from tests.support.services import free_port
from tests.support.wire import PASSWORD


async def test_logins_are_private_and_kept_apart_by_profile_and_server(server, run):
    await run("guest", "Ada")
    await run("guest", "[red]Bob", "--profile", "../bob")
    assert "Ada (guest" in await run("whoami", "--server", f"{server.url.upper()}/")
    assert "[red]Bob (guest" in await run("whoami", DICEHALL_PROFILE="../bob")
    assert LoginFile("https://example.org").load() is None
    folder = LoginFile(server.url).path.parent
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())]
    assert modes == [0o700, 0o600, 0o600]


async def test_a_guest_is_not_lost_by_accident(server, run):
    await server.register("Bob")
    guest = await run("guest", "Ada") and await run("whoami")
    for command in (["logout"], ["guest"], ["login", "Bob", "--password-stdin"]):
        assert "never log in again" in await run(*command, stdin=PASSWORD, status=1)
    await run("register", "Ada", "--password-stdin", stdin=f"{PASSWORD}\r\n")
    assert await run("whoami") == guest.replace("guest", "registered")
    await run("logout")
    assert "not logged in" in await run("whoami", status=1)
    await run("login", "ada", "--password-stdin", stdin=PASSWORD)
    assert "Ada (registered" in await run("whoami")


async def test_an_account_from_registering_to_deletion(server, run, tmp_path):
    await run("register", "Ada", "--password-stdin", stdin=PASSWORD)
    await run("account", "rename", "Адa")
    await run("account", "password", "--password-stdin", stdin=f"{PASSWORD}\nanother one\n")
    await server.log_in("Адa", "another one")

    token = (await run("token", "create", "spy", "--scope", "read")).strip()
    assert "spy" in await run("token", "list")
    assert "Адa" in await run("whoami", "--profile", "none", DICEHALL_TOKEN=token)
    await run("token", "revoke", "spy")
    assert "dicehall login" in await run("whoami", DICEHALL_TOKEN=token, status=1)

    await run("account", "export", "me.json")
    assert json.loads((tmp_path / "me.json").read_text())["account"]["name"] == "Адa"
    assert "exists already" in await run("account", "export", "me.json", status=1)
    assert "cannot be written" in await run("account", "export", "no/me.json", status=1)

    assert "--yes" in await run("account", "delete", status=1)
    await run("account", "declare-bot", "--yes")
    assert "(bot" in await run("whoami")
    await run("account", "delete", "--yes", "--password-stdin", stdin="another one")
    assert LoginFile(server.url).load() is None


async def test_faults_get_a_sentence(server, run, tmp_path):
    assert "needs a terminal" in await run("play", status=1)
    assert "neither a match's id nor a link" in await run("play", "not a link", status=1)
    assert "--password-stdin" in await run("login", "Ada", status=1)
    assert "ftp://x" in await run("whoami", "--server", "ftp://x", status=2)
    nowhere = f"127.0.0.1:{free_port()}"
    assert "dicehall serve" in await run("guest", "--server", nowhere, status=1)
    assert "no game 'chess'" in await run("bot", str(EXAMPLE_BOT), "--queue", "chess", status=1)
    assert "option 'goal'" in await run("bot", str(EXAMPLE_BOT), "--option", "goal=1", status=1)
    nested = ("--option", "points.three-pairs=75", "--option", "turns=none")
    assert "points.three_pairs: " in await run("bot", str(EXAMPLE_BOT), *nested, status=1)
    assert "no file" in await run("bot", "absent.py", status=1)

    (tmp_path / "file").touch()
    blocked = {"DICEHALL_CONFIG_DIR": os.fspath(tmp_path / "file")}
    assert str(tmp_path / "file") in await run("guest", status=1, **blocked)


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b'{"token": 1}', b"\xff\xfe\x00"])
async def test_a_damaged_login_is_named_and_left_alone(server, run, damage):
    await run("guest")
    path = LoginFile(server.url).path
    path.write_bytes(damage)
    assert str(path) in await run("guest", status=1)
    assert path.read_bytes() == damage


async def test_a_bot_keeps_its_account_and_an_illegal_move_is_explained(run, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "bad.py").write_text("def bot(state): return {'type': 'score', 'category': 'ones'}")
    flags = ["--game", "poker_dice", "--against", "casual", "--matches", "1"]
    failed = await run("bot", "bad.py", *flags, status=1)
    assert "Roll before you fill a box.\nThe bot chose {'type': 'score'" in failed
    mended = await run("bot", str(EXAMPLE_BOT), *flags)
    assert mended.splitlines()[0] == failed.splitlines()[0]
    assert mended.endswith("of 1.\n")
    assert "(bot" in await run("whoami", "--profile", "bot")
