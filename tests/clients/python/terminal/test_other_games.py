"""The terminal client with games that it has never heard of."""

import re
from pathlib import Path
from typing import Literal

import pytest
from pydantic import Field

import dicehall_client
from dicehall.games import GAMES
from dicehall.games.base import Options
from dicehall.games.sheet.boxes import Box
from dicehall.games.sheet.game import SheetGame
from dicehall_client import Action


class TallOptions(Options):
    lamp: Literal["dim", "lit"] = Field(
        default="dim", title="The lamp", json_schema_extra={"x-labels": {"lit": "Burning"}}
    )
    quiet: bool = Field(default=False, title="Quiet")
    laps: int | None = Field(default=None, title="Laps", json_schema_extra={"x-summary": "in {}"})


class Tall(SheetGame):
    """More dice than fit at full size, and more boxes than the screen has lines."""

    options = TallOptions

    def __init__(self):
        sample = (1, 2, 3, 4, 5, 6, 6)
        boxes = [
            Box(f"step_{n}", f"[b]Step {n}", "Any dice", sample, lambda dice, n=n: 100 - n)
            for n in range(1, 21)
        ]
        about = {"summary": "Climb.", "how_to_play": ["Climb."]}
        super().__init__("tall", "Tall", sample=sample, boxes=boxes, rolls=2, **about)

    def strategy(self):
        return None


@pytest.fixture
async def server(serve, register):
    register(GAMES, Tall())
    return await serve()


def test_the_terminal_names_no_game_and_no_box():
    names = {name for game in GAMES.values() for name in (game.id, game.name)}
    names |= {box.id for game in GAMES.values() for box in game.sheet_layout()}
    assert {"farkle", "Poker Dice", "full_house"} <= names
    # Two boxes are also plain words, and count only where they stand alone in quotes.
    plain = {"ones", "chance"}
    patterns = [
        f"[\"']{name}[\"']" if name in plain else re.sub("[_ ]", "[_ ]?", name) for name in names
    ]
    package = Path(dicehall_client.__file__).parent
    sources = [package / "words.py", package / "schemas.py"]
    sources += [path for path in package.glob("terminal/**/*") if path.suffix in (".py", ".tcss")]
    found = {
        path.name: named
        for path in sources
        if (named := re.findall("|".join(patterns), path.name + path.read_text(), re.IGNORECASE))
    }
    assert found == {}


async def test_a_new_sheet_game_is_set_up_played_to_its_end_and_counted(terminal, player):
    ada = await player()
    screen = await terminal(ada, analysis=True)
    await screen.press("c", until="the roster")
    await screen.press("left", until=r"◂ Tall ▸[\s\S]*Laps")
    await screen.press("down", "right", "down", "right", "down", "right", "down", until="Burning")
    assert re.search(r"Against +◂ nobody[\s\S]*The lamp[\s\S]*Quiet +◂ yes", screen.text)
    await screen.fill("many", until="The laps must be a whole number")
    await screen.fill("3", until="Tall in 3 · round 1 of 20")
    [state] = await ada.matches.mine()
    assert state.options == {"lamp": "lit", "quiet": True, "laps": 3}

    await screen.press("space", until="1 roll left")
    dice = (await ada.matches.get(state.id)).table.dice
    await screen.see("".join(f"│ {face} │" for face in dice))
    await screen.see("1-7 Hold")
    assert "Hint" not in screen.text
    await screen.press("h", until="This game has no hints")
    await screen.press("question_mark", until="Roll up to 2 times[\\s\\S]*After 20 rounds")
    await screen.press("escape", "7")
    await screen.pilot.click("#dice", offset=(7, 2))
    await screen.press("space", until="No rolls left")
    assert (await ada.matches.events(state.id))[-1].hold == [1, 6]

    assert "Step 20" not in screen.text
    await screen.press("up", until=r"↑[\s\S]*▸ \[b\]Step 20 +\+80\s[\s\S]*Total")
    await screen.pilot.click("#side", offset=(5, 2))
    await screen.press("enter", until=r"You scored 97 in \[b\]Step 3")
    await screen.play_to_the_end()
    await screen.see("Finished with 1,790")
    assert not re.search("Analysing|No analysis|Luck", screen.text)

    await screen.press("q", until="Statistics")
    await screen.press("s", until=r"Tall .*\n +Played +1 +1[\s\S]*1,790 +1,790.*\n +All alike")


async def test_a_game_without_strategy_offers_no_bot_to_friends(terminal, player):
    ada = await player()
    screen = await terminal(ada)
    await screen.press("f", until="Add a bot")
    await screen.press("down", "down", "down", "right", until="casual bot")
    await screen.press("up", "up", "up", "left", until=r"◂ Tall ▸[\s\S]*Laps")
    assert "Add a bot" not in screen.text
    await screen.press("enter", "enter", until="Waiting for the seats")
    [state] = await ada.matches.mine("waiting")
    assert [seat.kind for seat in state.seats] == ["person", "open"]


async def test_a_game_that_the_server_gained_meanwhile_is_shown(terminal, player):
    ada = await player()
    state = await ada.matches.create("tall")
    await ada.matches.act(state, Action.roll())
    screen = await terminal(ada)
    await screen.see("Your turn")
    del screen.session.games[-1]
    await screen.press("enter", until="Tall · round 1 of 20")


async def test_a_game_of_an_unknown_kind_is_not_offered_and_gets_a_sentence(terminal, player):
    ada = await player()
    await ada.matches.create("tall")
    screen = await terminal(ada)
    games = screen.session.games
    games[-1] = games[-1].model_copy(update={"kind": "bluff"})
    await screen.see("Your turn +Tall")
    await screen.press("enter", until=r"cannot show Tall, a game of[\s\S]*'bluff'")
    await screen.press("c", until="the roster")
    await screen.press("left", until="◂ Yatzy ▸")
