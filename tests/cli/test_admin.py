import asyncio
import subprocess
import sys
from functools import partial

import pytest
import typer
from sqlalchemy import update
from typer.testing import CliRunner

from dicehall.cli.admin import register
from dicehall.errors import CannotStart
from dicehall.storage.tables.online import ratings
from tests.support.online import IDLE, POKER, all_rated, beat, members
from tests.support.wire import PASSWORD


async def admin(*arguments, database):
    """What the command prints, or the line with which it fails."""
    app = typer.Typer()
    register(app)
    arguments = ["admin", *arguments, "--database", database]
    try:
        result = await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)
    except CannotStart as error:
        return f"failed: {error}"
    return result.stdout


@pytest.mark.both_databases
async def test_a_ban_shuts_an_account_out_of_a_running_server_until_it_is_lifted(
    server, database_url
):
    zoe = await server.register("Zoë")
    socket = await zoe.socket()
    await zoe.post("/v1/queue", POKER)
    assert await admin("ban", "ZOË", database=database_url) == "Zoë is banned.\n"
    assert await socket.close_code() == 1008
    assert await zoe.refused("GET", "/v1/me") == (403, "forbidden")
    login = {"name": "Zoë", "password": PASSWORD}
    assert await server.nobody.refused("POST", "/v1/logins", login) == (403, "forbidden")
    assert await admin("unban", "zoë", database=database_url) == "Zoë is not banned.\n"
    assert await zoe.get("/v1/queue") == IDLE


async def test_a_reset_gives_a_new_password_and_ends_every_token(server, database_url):
    ada = await server.register("Ada")
    program = await ada.with_scopes("play")
    command = [sys.executable, "-m", "dicehall", "admin", "reset-password", "ada"]
    printed = await asyncio.to_thread(
        subprocess.check_output, [*command, "--database", database_url], text=True
    )
    assert (await server.log_in("Ada", printed.split()[-1])).id == ada.id
    for caller in (ada, program):
        assert await caller.refused("GET", "/v1/me") == (401, "unauthenticated")
    login = {"name": "Ada", "password": PASSWORD}
    assert await server.nobody.refused("POST", "/v1/logins", login) == (401, "unauthenticated")


async def test_mistakes_are_named_and_change_nothing(server, database_url, tmp_path):
    guest = await server.guest("Bo")
    assert "is a guest" in await admin("reset-password", "Bo", database=database_url)
    assert await guest.get("/v1/me") == guest.account
    for name in ("Cy", "\udcff"):
        assert "failed: No account is called" in await admin("ban", name, database=database_url)
    elsewhere = tmp_path / "other.db"
    ban_elsewhere = partial(admin, "ban", "Bo", database=f"sqlite:///{elsewhere}")
    assert "failed: There is no database at" in await ban_elsewhere()
    assert not elsewhere.exists()
    elsewhere.touch()
    assert "failed: No Dicehall server has used" in await ban_elsewhere()
    elsewhere.write_text("not a database " * 100)
    assert "file is not a database" in await ban_elsewhere()


async def test_the_operator_invites_and_appoints_the_first_moderator(serve, database_url):
    server = await serve(registration="invite")
    run = partial(admin, database=database_url)
    link = (await run("invite", "--public-url", "https://club.example/dice/")).strip()
    page, _, code = link.partition("#")
    assert page == "https://club.example/dice/join"
    assert "1 to 1000 uses" in await run("invite", "--uses", "0")
    await server.nobody.post(
        "/v1/accounts", {"name": "Mo", "password": PASSWORD, "invitation": code}
    )
    mo, _ = await server.log_in("Mo"), await server.guest("Bo")
    assert "is a guest" in await run("appoint", "Bo")
    await run("appoint", "mo")
    assert await run("moderators") == "Mo\n"
    acts = (await mo.get("/v1/moderation/log"))["acts"]
    assert [act["action"] for act in acts] == ["appointed", "invitation_issued"]
    await run("dismiss", "Mo")
    assert not (await mo.get("/v1/me/standing"))["moderator"]


async def test_a_recount_names_a_rating_that_the_matches_do_not_give(server, database_url):
    ada, bo = await members(server, "Ada", "Bo")
    await beat(ada, bo)
    await all_rated(server)
    assert "agree" in await admin("recount", database=database_url)
    forged = update(ratings).where(ratings.c.account_id == bo.id).values(rating=2000)
    await server.db.write(lambda conn: conn.execute(forged).close())
    (fault,) = (await admin("recount", database=database_url)).splitlines()
    assert fault.startswith(bo.id)
