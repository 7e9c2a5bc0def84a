"""Whole games played offline, as the logs that a server would keep."""

from random import Random

from dicehall.games import GAMES
from dicehall.games.base import Action, winners
from dicehall.games.replay import steps
from dicehall.strategy.analysis import Analysis, is_decision


def table_for(game, options):
    """The shipped table for these options, if there is one."""
    recipe = game.strategy().recipe(options)
    return recipe.shipped if recipe and recipe.is_shipped else None


def judges_for(game, options, seats=2):
    return game.strategy().judges(options, seats, table_for(game, options))


def random_move(game, state, rng):
    entry = rng.choice(game.legal(state))
    if entry.get("any_hold"):
        return Action("roll", tuple(sorted(rng.sample(range(game.dice), rng.randrange(game.dice)))))
    return Action.from_wire(entry["action"])


def play_log(game_id, players, seed, options=None, time_outs=0.0, resign_at=None):
    """The log and the last state. A player is a bot's level, or `random`."""
    game, rng = GAMES[game_id], Random(seed)
    rules = game.options.model_validate(options or {})
    state = game.start(rules, len(players), 0)
    seats = [{"kind": "bot"} for _ in players]
    events = [
        {"type": "created", "game": game_id, "options": rules.model_dump(), "seats": seats},
        {"type": "started", "first_seat": 0},
    ]
    while (seat := state.turn) is not None:
        if resign_at is not None and len(events) >= resign_at:
            state, resign_at = game.leave(state, 0), None
            events.append({"type": "resigned", "seat": 0})
        elif rng.random() < time_outs:
            state, automatic = game.time_out(state)
            events.append({"type": "timed_out", "seat": seat, "forfeit": False})
            events += [automatic] if automatic else []
        else:
            if players[seat] == "random":
                action = random_move(game, state, rng)
            else:
                action = game.strategy().choose(state, players[seat], rng, table_for(game, rules))
            thrown = tuple(rng.choices(range(1, 7), k=game.check(state, action)))
            state, event = game.apply(state, action, thrown)
            events.append(event)
    events.append({"type": "finished", "result": {"winners": winners(state)}})
    return [{"seq": seq, **event} for seq, event in enumerate(events, 1)], state


def analysed(events):
    created = events[0]
    game, seats = GAMES[created["game"]], len(created["seats"])
    options = game.options.model_validate(created["options"])
    analysis = Analysis(game.id, seats, judges_for(game, options, seats))
    for step in steps(events):
        marker = None
        if is_decision(step):
            recipe = game.strategy().needs_for_judgement(step.before).table
            marker = game.strategy().hint_judge(step.before, recipe and table_for(game, options))
        analysis.enter(step, marker)
    return analysis.wire()
