"""Tournaments take any registered game, whether or not it has computer players."""

import pytest

from dicehall.games import GAMES
from tests.extension.game import FOUR_SQUARE
from tests.support.tournaments import Cup


@pytest.fixture
async def site(serve, register):
    register(GAMES, FOUR_SQUARE)
    return await serve()


async def test_a_game_without_bots_takes_people_only(site):
    cup = await Cup.online(site, "swiss", "AB", start=False, game="four_square", options={})
    refusal = (422, "Four Square has no computer players, so only people can enter.")
    assert await cup.refusal("POST", "entries", bot="casual") == refusal
    assert await cup.refusal("POST", "entries/bots", level="casual", count=2) == refusal
    assert (await cup.post("start"))["entry_count"] == 2
    assert (await site.nobody.state(await cup.match("A")))["game"] == "four_square"


async def test_the_game_cannot_become_one_without_bots_while_a_bot_is_entered(site):
    cup = await Cup.new(site)
    bot = await cup.post("entries", bot="casual")
    refusal = (409, "Four Square has no computer players. Remove the computer entries first.")
    assert await cup.refusal("PATCH", game="four_square") == refusal
    assert (await cup.state())["game"] == "farkle"
    await cup.organiser.delete(f"{cup.path}/entries/{bot['id']}")
    assert (await cup.organiser.patch(cup.path, {"game": "four_square"}))["game"] == "four_square"
