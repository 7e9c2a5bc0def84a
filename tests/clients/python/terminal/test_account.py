"""Accounts, as the terminal client handles them."""

import json

import pytest

from dicehall_client import Client, Unauthenticated
from dicehall_client.logins import LoginFile
from tests.support.wire import PASSWORD


async def test_a_guest_registers_keeps_everything_and_logs_in_again(server, terminal, player):
    guest = await player("Ada")
    await player("Bob")
    await guest.matches.create("farkle")
    screen = await terminal(guest, profile="ada")
    await screen.press("a", until="keeps your roster")
    await screen.press("r")
    await screen.fill("Bob", PASSWORD, "something else", until="passwords differ")
    await screen.fill(PASSWORD, until="(?i)taken|already")
    await screen.press("up", "up")
    await screen.fill("Ada L", until=r"Ada L \n[\s\S]*Your turn +Farkle")

    await screen.press("a", until="Change password")
    await screen.press("w")
    await screen.fill(PASSWORD, "a new password", "a new password", until="password is changed")
    assert "a new password" not in screen.text
    await screen.press("o", until="Log out on this machine")
    await screen.press("y", until="Welcome to Dicehall")
    assert LoginFile(server.url, "ada").load() is None
    await screen.press("l")
    await screen.fill("ada l", PASSWORD, until="(?i)wrong|do not")
    await screen.fill("a new password", until="Your turn +Farkle")
    assert LoginFile(server.url, "ada").load().name == "Ada L"


async def test_tokens_blocks_export_and_deletion(server, terminal, player, tmp_path):
    ada, bob = await player("Ada"), await player("Bob")
    await ada.account.block((await bob.me()).id)
    screen = await terminal(ada)
    await screen.press("a", until="API tokens")
    await screen.press("t", until="New token")
    await screen.press("n")
    token = (await screen.fill("[/attic]", until=r"only this once.*\n.*\n.*│  (\S+)"))[1]
    async with Client(server.url, token) as bot:
        assert (await bot.me()).name == "Ada"
        await screen.press("escape", until=r"\[/attic\] +play")
        await screen.press("down", "enter", until="Revoke")
        await screen.press("y", until=r"New token *\n *\n *\n")
        with pytest.raises(Unauthenticated):
            await bot.me()

    await screen.press("escape", until="Export")
    await screen.press("b", until="Bob")
    await screen.press("enter", until="Nobody")
    await screen.press("escape", until="Export")
    (tmp_path / "dicehall-export.json").write_text("an earlier export")
    await screen.press("e", until="Saved as dicehall-export-2.json")
    assert json.loads((tmp_path / "dicehall-export-2.json").read_text())["account"]["name"] == "Ada"

    await screen.press("m", until="cannot be undone")
    await screen.press("y", until=r"Ada \[bot\]")
    await screen.press("x")
    await screen.fill("no", until="Type the word delete")
    await screen.fill("delete", until="Welcome to Dicehall")
    with pytest.raises(Unauthenticated):
        await ada.me()


async def test_a_login_that_ends_elsewhere_leads_back_to_the_start(terminal, player):
    ada = await player("Ada", registered=True)
    screen = await terminal(ada, profile="ada", match=(await ada.matches.create("farkle")).id)
    await screen.see("Press space")
    await ada.log_out()
    await screen.see("Your login has ended")
    await (await terminal(profile="ada")).see("Your login has ended")
