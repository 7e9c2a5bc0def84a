import re
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from dicehall.games import GAMES
from dicehall.training import SeatedEnv, SoloEnv
from dicehall_client import Client
from tests.extension.game import FOUR_SQUARE
from tests.support.sdk import BLOCK, ROOT, run_program

every_game = pytest.mark.parametrize("game", [*GAMES, FOUR_SQUARE.id])
# PettingZoo says this of the form that it prescribes for masks, unless the game is one of its own.
DICT_OBSERVATIONS = "ignore:Observation space for each agent probably should be"


@pytest.fixture(autouse=True)
def a_further_game(request):
    if getattr(request.node, "callspec", None) and FOUR_SQUARE.id in request.node.name:
        with GAMES.including(FOUR_SQUARE):
            yield
    else:
        yield


def short(game):
    return {"turns": 3, "penalty": 100} if game == "farkle" else {}


@pytest.mark.parametrize("game", GAMES)
def test_gymnasium_accepts_each_game(game):
    check_env(gymnasium.make(f"dicehall/{game}-v0").unwrapped)


@every_game
@pytest.mark.filterwarnings(DICT_OBSERVATIONS)
def test_pettingzoo_accepts_each_game(game):
    api_test(SeatedEnv(game, short(game), seats=3, render_mode="ansi"), num_cycles=100)
    seed_test(lambda: SeatedEnv(game), num_cycles=50)


@every_game
def test_the_mask_is_what_the_rules_allow_and_rewards_add_up_to_the_total(game):
    env, rng = SoloEnv(game, short(game)), np.random.default_rng(0)
    (observation, info), earned, over = env.reset(seed=0), 0, False
    while not over:
        before = env._episode.state
        for action, allowed in enumerate(info["action_mask"]):
            assert ("illegal" not in env.step(action)[-1]) == allowed
            env._episode.state = before
        action = rng.choice(np.flatnonzero(env.action_masks()))
        promised = info["points"][action]
        observation, reward, over, cut_short, info = env.step(action)
        assert not cut_short
        assert env.encoding.actions[action].type != "score" or reward == promised
        earned += reward
    assert (
        earned == observation[env.encoding.names.index("totals.0")] == env._episode.state.totals[0]
    )
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)


def test_a_race_costs_one_for_each_turn_and_an_agent_that_never_banks_is_stopped():
    env = SoloEnv("farkle", max_steps=3)
    env.reset(seed=0)
    bank_nothing = 64
    steps = [env.step(bank_nothing)[1:] for _ in range(3)]
    assert [step[:3] for step in steps] == [(-1, False, False)] * 2 + [(-1, False, True)]
    assert steps[0][3]["illegal"] == "Roll before you bank."


@pytest.mark.parametrize(
    ("game", "options"), [("farkle", {"turns": 2}), ("farkle", {"target": 1000})]
)
def test_moves_without_regret_earn_the_optimum(game, options):
    env, returns = SoloEnv(game, options), []
    env.reset(seed=0)
    for _ in range(200):
        (_, info), earned, over = env.reset(), 0, False
        while not over:
            best = min(np.flatnonzero(info["action_mask"]), key=env.regret)
            _, reward, over, _, info = env.step(best)
            earned += reward
        returns.append(earned)
    assert np.mean(returns) == pytest.approx(env.optimum(), abs=3 * np.std(returns) / 200**0.5)


def test_every_hold_of_a_sheet_has_a_regret_and_the_best_has_none():
    env = SoloEnv("poker_dice")
    env.reset(seed=0)
    regrets = [env.regret(action) for action in np.flatnonzero(env.step(0)[-1]["action_mask"])]
    assert min(regrets) == pytest.approx(0, abs=1e-6)
    assert max(regrets) > 5


def test_each_seat_sees_itself_first_and_the_winner_takes_the_others_loss():
    env, rewards = SeatedEnv("poker_dice", seats=3), {}
    env.reset(seed=3)
    own, following = (env.encoding.names.index(f"totals.{place}") for place in (0, 1))
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        if over:
            rewards[agent] = (seen["observation"][own], seen["observation"][following], reward)
        env.step(None if over else np.flatnonzero(seen["action_mask"])[-1])
    totals, after, earned = zip(*(rewards[agent] for agent in env.possible_agents), strict=True)
    assert after == (*totals[1:], totals[0])
    assert list(earned) == [1 if total == max(totals) else -0.5 for total in totals]


@pytest.mark.parametrize("game", ["farkle", "yatzy"])
async def test_a_policy_plays_on_a_server_with_the_same_observations(server, game):
    env, seen = SoloEnv(game, short(game)), []

    def policy(observation, mask):
        seen.append(observation)
        return np.flatnonzero(mask)[-1]

    async with Client(server.url) as client:
        await client.guest()
        match = await client.matches.create(game, options=short(game))
        assert (await client.play(match.id, env.encoding.bot(policy))).status == "finished"
    assert seen[0].tolist() == env.reset()[0].tolist()
    with pytest.raises(ValueError, match="with 2 seats"):
        SeatedEnv(game).encoding.bot(policy)(match)


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: SoloEnv("chess"), "no game 'chess'"),
        (lambda: SoloEnv("farkle", {"target": 7}), "target"),
        (lambda: SoloEnv("farkle", render_mode="human"), "render_mode"),
        (lambda: SoloEnv("farkle").step(-1), "from 0 to 127"),
        (lambda: SoloEnv("farkle").regret(5), "not allowed"),
        (lambda: SeatedEnv("farkle", seats=1), "two seats"),
        (lambda: SeatedEnv("farkle", seats=9), "to 8 seats"),
    ],
)
def test_a_wrong_setting_is_named(make, fault):
    with pytest.raises(ValueError, match=fault):
        make()


@pytest.mark.parametrize("missing", ["gymnasium", "pettingzoo"])
def test_without_the_extra_it_says_what_to_install(monkeypatch, missing):
    for name in [name for name in sys.modules if name.startswith("dicehall.training")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(ModuleNotFoundError, match=re.escape("pip install '.[train]'")):
        import dicehall.training  # noqa: F401


def test_the_pages_examples_run(capsys):
    names = {}
    for language, _, code in BLOCK.findall((ROOT / "docs/training.md").read_text()):
        if language == "python":
            exec(code, names)
    assert re.fullmatch(r"\d+\.0 points\n(player_[01] -?[01]\.0\n){2}", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("turns", "least"), [(["2000", "300"], 90), pytest.param([], 99, marks=pytest.mark.soak)]
)
async def test_the_example_learns(tmp_path, turns, least):
    example = ROOT / "clients/examples/train.py"
    status, output = await run_program(sys.executable, example, *turns, cwd=tmp_path)
    assert status == 0, output
    untrained, trained = map(float, re.findall(r"([\d.]+)% of the optimum", output))
    assert untrained < least <= trained <= 100
