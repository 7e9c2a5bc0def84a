"""How long advice takes, and what the coach's work does to other people's moves.

    python benchmarks/advice.py [--questions 400] [--no-server]

It starts a server on loopback and times calls over HTTP. Every question is a new position, so no
answer comes from a cache. Scoring five dice, which computes nothing, is the yardstick.
"""

import argparse
import asyncio
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from random import Random
from statistics import median, quantiles
from typing import Any

import httpx

from dicehall.coach import Coach
from dicehall.games import GAMES
from dicehall.games.farkle import FARKLE, FarkleState
from dicehall.games.poker_dice import POKER_DICE
from dicehall.games.poker_dice_bonus import POKER_DICE_BONUS
from dicehall.games.sheet import SheetGame, SheetState
from dicehall.games.sheet.strategy.endgame import chances_by_lead
from dicehall.games.yatzy import YATZY
from dicehall.strategy import strategy_of

Json = dict[str, Any]
rng = Random(1)


def dice(count: int) -> list[int]:
    return rng.choices(range(1, 7), k=count)


def poker_position(objective: str, fewest: int = 4, most: int = 12) -> Json:
    boxes = rng.randint(fewest, most)
    sheets = [
        {"open": rng.sample(POKER_DICE.box_ids, boxes), "total": rng.randint(2, 5) * (13 - boxes)}
        for _ in "ab"
    ]
    position = {"dice": dice(5), "rolls_left": rng.randint(1, 2), "opponent": sheets[1]}
    return {"objective": objective, **sheets[0], **position}


def endgame_position() -> Json:
    """Three boxes each, with nothing known of the smaller endgames that they lead to."""
    chances_by_lead.cache_clear()
    return poker_position("win", 3, 3)


def filled(game: SheetGame, boxes: int) -> dict[str, int]:
    """Boxes that each took the best of a few rolls."""
    return {
        box: max(game.scores(dice(5))[box] for _ in range(12))
        for box in rng.sample(game.box_ids, boxes)
    }


def bonus_position(game: SheetGame, objective: str) -> Json:
    boxes = rng.randrange(1, len(game.boxes))
    sheets = {"sheet": filled(game, boxes), "opponent": {"sheet": filled(game, boxes)}}
    return {"objective": objective, "dice": dice(5), "rolls_left": rng.randint(1, 2), **sheets}


def sheet_table(game: SheetGame, seats: int) -> SheetState:
    boxes = rng.randrange(1, len(game.boxes))
    sheets = tuple(filled(game, boxes) for _ in range(seats))
    totals = tuple(sum(sheet.values()) for sheet in sheets)
    return SheetState(0, totals, frozenset(), sheets, tuple(dice(5)), rng.randint(1, 2))


def farkle_position(objective: str) -> Json:
    totals = [rng.choice([0, *range(500, 10_000, 50)]) for _ in "ab"]
    return {"objective": objective, "dice": dice(6), "totals": totals}


def farkle_table(seats: int, last_round: bool = False) -> FarkleState:
    totals = [rng.randrange(500, 10_000, 50) for _ in range(seats)]
    closer = seats - 1 if last_round else None
    if last_round:
        totals[-1] = rng.randrange(10_000, 11_000, 50)
    start = FARKLE.start(FARKLE.options(), seats, 0)
    banked = frozenset(range(seats))
    return start._replace(totals=tuple(totals), closer=closer, dice=(1, *dice(5)), banked=banked)


CALLS: dict[str, tuple[str, Callable[[], Json]]] = {
    "score five dice": ("poker_dice/score", lambda: {"dice": dice(5)}),
    "Poker Dice `turn`": ("poker_dice/advice", partial(poker_position, "turn")),
    "Poker Dice `game`": ("poker_dice/advice", partial(poker_position, "game")),
    "Poker Dice `win`": ("poker_dice/advice", partial(poker_position, "win")),
    "Poker Dice `win`, exact endgame": ("poker_dice/advice", endgame_position),
    **{
        f"{game.name} `{aim}`": (f"{game.id}/advice", partial(bonus_position, game, aim))
        for game in (POKER_DICE_BONUS, YATZY)
        for aim in ("game", "win")
    },
    "Farkle `turn`": ("farkle/advice", partial(farkle_position, "turn")),
    "Farkle `win`": ("farkle/advice", partial(farkle_position, "win")),
}

# A match's state, for a hint. These are timed in the process only.
HINTS: dict[str, tuple[str, Callable[[], Any]]] = {
    **{
        f"{game.name} hint, six seats": (game.id, partial(sheet_table, game, 6))
        for game in (POKER_DICE, POKER_DICE_BONUS, YATZY)
    },
    "Farkle hint, solo": ("farkle", partial(farkle_table, 1)),
    "Farkle hint, four seats": ("farkle", partial(farkle_table, 4)),
    "Farkle hint, last round of four": ("farkle", partial(farkle_table, 4, last_round=True)),
}


@contextmanager
def server() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "dicehall", "serve", "--no-rate-limits"]
        command += ["--port", str(port), "--database", f"sqlite:///{folder}/bench.db"]
        environment = {"DICEHALL_CACHE_DIR": folder, "DICEHALL_LOG_LEVEL": "error"}
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
            try:
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()


async def post(http: httpx.AsyncClient, path: str, body: Json) -> Json:
    answer: Json = (await http.post(path, json=body)).raise_for_status().json()
    return answer


async def ask(http: httpx.AsyncClient, name: str) -> float:
    path, position = CALLS[name]
    body, began = position(), time.perf_counter()
    await post(http, f"/v1/games/{path}", body)
    return time.perf_counter() - began


async def moves_during(http: httpx.AsyncClient, work: Awaitable[object]) -> list[float]:
    """The time of each move in solo matches that are played until the work is done."""
    task, times = asyncio.ensure_future(work), list[float]()
    while not task.done():
        state = await post(http, "/v1/matches", {"game": "poker_dice", "opponents": []})
        while state["legal"] and not task.done():
            move, began = {"action": state["legal"][-1]["action"]}, time.perf_counter()
            state = (await post(http, f"/v1/matches/{state['id']}/actions", move))["state"]
            times.append(time.perf_counter() - began)
    await task
    return times


async def cold_tables(http: httpx.AsyncClient) -> None:
    for name in CALLS:
        await ask(http, name)


async def solve(http: httpx.AsyncClient) -> None:
    question = {"objective": "win", "options": {"target": 3000}}
    async with asyncio.timeout(600):
        while (await http.post("/v1/games/farkle/advice", json=question)).status_code == 503:
            await asyncio.sleep(0.2)


async def finished_match(http: httpx.AsyncClient) -> str:
    plan = {"game": "farkle", "opponents": [{"kind": "bot", "level": "greedy"}]}
    state = await post(http, "/v1/matches", plan)
    path = f"/v1/matches/{state['id']}"
    while state["status"] == "playing":
        if state["turn"] == 0:
            move = {"action": state["legal"][min(1, len(state["legal"]) - 1)]["action"]}
            state = (await post(http, f"{path}/actions", move))["state"]
        else:
            state = (await http.get(path)).json()
    return path


async def analyse(http: httpx.AsyncClient, matches: list[str]) -> None:
    for answer in await asyncio.gather(*(http.get(f"{path}/analysis") for path in matches)):
        answer.raise_for_status()


async def in_process(questions: int) -> dict[str, list[float]]:
    """The coach's own part of each call, in processor time, which other load hardly changes."""
    coach, times = Coach(), dict[str, list[float]]()
    await coach.start()
    for _ in range(questions + 1):
        for name, (path, position) in CALLS.items():
            game_id, route = path.split("/")
            if route == "advice":
                game = GAMES[game_id]
                model = strategy_of(game).question
                body, began = position(), time.thread_time()
                (await coach.advise(game, model.model_validate(body))).wire()
                times.setdefault(name, []).append(time.thread_time() - began)
        for name, (game_id, position_in_match) in HINTS.items():
            state, began = position_in_match(), time.thread_time()
            await coach.hint(GAMES[game_id], state)
            times.setdefault(name, []).append(time.thread_time() - began)
    return {name: taken[1:] for name, taken in times.items()}


def report(title: str, rows: dict[str, list[float]]) -> None:
    yardstick = median(next(iter(rows.values())))
    print(f"\n| {title} | Median | Ratio | 99th percentile | Longest |")
    print("| --- | --: | --: | --: | --: |")
    for name, times in rows.items():
        middle, high = median(times), quantiles(times, n=100, method="inclusive")[-1]
        print(
            f"| {name} | {middle * 1000:.1f} ms | {middle / yardstick:.1f} "
            f"| {high * 1000:.1f} ms | {max(times) * 1000:.0f} ms |"
        )


async def measure(address: str, questions: int) -> None:
    async with httpx.AsyncClient(base_url=address, timeout=120, trust_env=False) as http:
        async with asyncio.timeout(60):
            while True:
                with suppress(httpx.TransportError):
                    token = (await post(http, "/v1/guests", {}))["token"]
                    break
                await asyncio.sleep(0.1)
        http.headers["Authorization"] = f"Bearer {token}"

        moves = {"nothing else": await moves_during(http, asyncio.sleep(3))}
        moves["the first use of every table"] = await moves_during(http, cold_tables(http))
        moves["a Farkle solve"] = await moves_during(http, solve(http))
        matches = [await finished_match(http) for _ in range(8)]
        moves["eight Farkle analyses"] = await moves_during(http, analyse(http, matches))

        # Taking the calls in turn spreads the machine's other load evenly over them.
        rounds = [[await ask(http, name) for name in CALLS] for _ in range(questions)]
    report(
        "Warm call, over HTTP", dict(zip(CALLS, map(list, zip(*rounds, strict=True)), strict=True))
    )
    report("A move, during", moves)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=400, help="of each kind")
    parser.add_argument("--no-server", action="store_true", help="measure processor time only")
    arguments = parser.parse_args()
    count = arguments.questions
    report("Warm advice, processor time", asyncio.run(in_process(count)))
    if not arguments.no_server:
        with server() as url:
            asyncio.run(measure(url, count))
