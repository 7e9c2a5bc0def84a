"""Whole tournaments played out in memory, on the pure formats."""

import random
from dataclasses import dataclass, replace

from dicehall.pairing import FORMATS, Format
from dicehall.pairing.model import Entrant, Result, TournamentState


@dataclass(frozen=True, kw_only=True)
class Event(TournamentState):
    """A state together with the format that it is played in."""

    format: Format


def new_event(format, size, **settings):
    """Entries are named "1", "2", … after their seeds."""
    chosen = FORMATS[format](**settings)
    return Event(
        [Entrant(str(seed)) for seed in range(1, size + 1)],
        rounds=chosen.count_rounds(size),
        tiebreaks=chosen.default_tiebreaks,
        format=chosen,
    )


def next_step(event, through=None):
    return event.format.next_step(replace(event, through=through))


def standings(event):
    return event.format.standings(event)


def take(event, step):
    settled = {(pairing.round, pairing.entries): pairing for pairing in step.walkovers}
    pairings = [settled.get((p.round, p.entries), p) for p in (*event.pairings, *step.made)]
    return replace(event, pairings=pairings, round=step.round)


def due(event, pairing):
    begun = pairing.round <= event.round or not event.format.schedules_ahead
    return begun and pairing.result is None


def decide(event, judge):
    """Give each pairing that is in play the result that `judge` picks."""
    pairings = [replace(p, result=judge(p)) if due(event, p) else p for p in event.pairings]
    return replace(event, pairings=pairings)


def withdraw(event, *entries):
    entrants = [replace(e, active=False) if e.id in entries else e for e in event.entrants]
    return replace(event, entrants=entrants)


def better_seed_wins(pairing):
    return Result((min(pairing.entries, key=int),))


def by_chance(seed, format, no_shows=0.0):
    lot = random.Random(seed)

    def judge(pairing):
        absent = tuple(entry for entry in pairing.entries if lot.random() < no_shows)
        present = [entry for entry in pairing.entries if entry not in absent]
        if FORMATS[format].needs_winner:
            totals = dict(zip(present, lot.sample(range(100), len(present)), strict=True))
        else:
            totals = {entry: lot.randrange(8) for entry in present}
        winners = tuple(entry for entry in present if totals[entry] == max(totals.values()))
        return Result(winners, absent, totals)

    return judge


def play_out(event, judge, between=lambda event: event, watch=lambda event, step: None):
    """To the end. `between` may change the event after each batch of results."""
    for _ in range(1000):
        step = next_step(event)
        watch(event, step)
        event = take(event, step)
        if step.finished:
            return event
        event = between(decide(event, judge))
    raise AssertionError("The event never ended.")
