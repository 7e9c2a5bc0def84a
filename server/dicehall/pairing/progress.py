"""What an event does next, in any format."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicehall.pairing import knockout, round_robin, swiss, tables
from dicehall.pairing.bracket import depth
from dicehall.pairing.knockout import Vacancy
from dicehall.pairing.model import KNOCKOUTS, Event, Pairing, Rules, walkover

_TABLE_ROUNDS = 3


class Unplayable(Exception):
    """The field does not fit the settings. The message says what would."""


@dataclass(frozen=True, slots=True)
class Step:
    round: int
    made: Sequence[Pairing] = ()
    walkovers: Sequence[Pairing] = ()  # pairings made now or earlier, with their new results
    finished: bool = False
    waiting: bool = False  # for leave to begin the next round


def count_rounds(rules: Rules, entries: int) -> int:
    """The rounds that a field will play. In `rules`, 0 rounds leaves the choice to the format."""
    if entries < 2:
        raise Unplayable(f"A tournament needs at least 2 entries, and this one has {entries}.")
    most = round_robin.rounds_in_cycle(entries)
    match rules.format:
        case "swiss":
            if rules.rounds > most:
                raise Unplayable(
                    f"{entries} entries can play at most {most} round{'s' * (most > 1)} without"
                    " a rematch. Lower the number of rounds, or add entries."
                )
            return rules.rounds or depth(entries)
        case "tables":
            return rules.rounds or _TABLE_ROUNDS
        case "round_robin":
            return most * rules.cycles
        case "single_elimination":
            return depth(entries)
        case "double_elimination":
            return 2 * depth(entries)  # and a deciding final, if it comes to that


def next_step(event: Event, through: int | None = None) -> Step:
    """What follows from the results so far, beginning no round later than `through`.

    A step's byes and walkovers may complete its own round, so repeat until nothing changes.
    """
    if event.rules.format in KNOCKOUTS:
        return _knockout_step(event, through)
    undecided = [pairing for pairing in event.pairings if pairing.result is None]
    active = set(event.active)
    if len(active) < 2:
        return Step(event.round, walkovers=_walkovers(undecided, active), finished=True)
    playing = [pairing for pairing in undecided if pairing.round <= event.round]
    if playing:
        return Step(event.round, walkovers=_walkovers(playing, active))
    if event.round >= event.rules.rounds:
        return Step(event.round, finished=True)
    if through is not None and through <= event.round:
        return Step(event.round, waiting=True)
    round = event.round + 1
    if event.rules.format == "swiss":
        return Step(round, swiss.pair_round(event))
    if event.rules.format == "tables":
        return Step(round, tables.pair_round(event))
    if round == 1:
        seeds = [entrant.id for entrant in event.entrants]
        fixtures = round_robin.schedule(seeds, event.rules.cycles)
        return Step(round, fixtures, _walkovers([p for p in fixtures if p.round == 1], active))
    return Step(round, walkovers=_walkovers([p for p in undecided if p.round == round], active))


def _knockout_step(event: Event, through: int | None) -> Step:
    if len(event.active) < 2:
        through = None  # only walkovers remain, and they need nobody's leave
    bracket = knockout.fill(event, through)
    pairings = [place.pairing for place in bracket if place.pairing]
    known = {pairing.slot for pairing in event.pairings}
    made = [pairing for pairing in pairings if pairing.slot not in known]
    undecided = [pairing for pairing in pairings if pairing.result is None]
    if undecided:
        walkovers = _walkovers(undecided, set(event.active))
        return Step(min(pairing.round for pairing in undecided), made, walkovers)
    if through is not None and any(place.winner is Vacancy.UNKNOWN for place in bracket):
        return Step(through, made, waiting=True)
    return Step(max(pairing.round for pairing in pairings), made, finished=True)


def _walkovers(pairings: list[Pairing], active: set[str]) -> list[Pairing]:
    return [
        replace(pairing, result=result)
        for pairing in pairings
        if (result := walkover(pairing.entries, active))
    ]
