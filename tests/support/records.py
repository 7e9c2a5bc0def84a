"""Whole matches played through the referee, with no server."""

import json
import random

from dicehall.games import GAMES
from dicehall.games.base import Action
from dicehall.matches import referee, seating, views
from dicehall.matches.model import Seat, Setup


def opened(game, seats=2, secret=bytes(range(32)), first_seat=0, **options):
    setup = Setup(
        id="match",
        game=GAMES[game],
        options=GAMES[game].options(**options),
        seats=tuple(Seat("person", f"account-{n}", name=f"Zoë {n}") for n in range(seats)),
        secret=secret,
        visibility="unlisted",
        rated=False,
        turn_seconds=None,
        first_seat=first_seat,
        created_at=0,
    )
    return seating.open_match(setup, lambda count: 0)


def random_changes(game, seats, seed, mishaps=0.0):
    """Each change of a match of random moves, with time-outs and resignations at this rate."""
    rng = random.Random(seed)
    options = {"target": 1500} if game == "farkle" else {}
    change = opened(game, seats, rng.randbytes(32), rng.randrange(seats), **options)
    yield change
    while not (match := change.match).ended:
        now = match.changed_at + 1000
        if rng.random() < mishaps / 8:
            playing = [seat for seat in range(seats) if seat not in match.play.left]
            change = referee.resign(match, rng.choice(playing), now)
        elif rng.random() < mishaps:
            change = referee.time_out(match, now)
        else:
            entry = rng.choice(match.setup.game.legal(match.play))
            action = Action.from_wire(entry["action"])
            if entry.get("any_hold"):
                dice = match.setup.game.dice
                action = Action("roll", tuple(sorted(rng.sample(range(dice), rng.randrange(dice)))))
            salt = f"salt-{match.turn}" if action.type == "roll" and match.turn != 2 else None
            change = referee.move(match, match.turn, action, now, salt)
        yield change


def record_of(changes):
    changes = list(changes)
    events = [event for change in changes for event in change.events]
    return json.loads(json.dumps(views.record(changes[-1].match, events)))
