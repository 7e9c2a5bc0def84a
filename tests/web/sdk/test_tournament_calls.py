"""The JavaScript SDK's tournament calls. The browser tests make those that are left out here."""

from tests.web.sdk.test_sdk import HERE, run


async def test_a_program_runs_an_event_of_two_stages(server):
    assert await run("node", HERE / "tournament.mjs", server.url) == "A,B\n"


async def test_a_program_runs_a_season(server):
    assert await run("node", HERE / "season.mjs", server.url) == "Bo,Ada\n"
