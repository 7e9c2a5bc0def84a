"""Ratings and standings, worked out again from the matches' results."""

from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from dicehall.ratings.skill import NEWCOMER, places, rate
from tests.faults.whole_events import recount


def ratings_equal_a_recount(history, outcome):
    """Only the order of each player's matches is taken from the server."""
    rated = {
        match: state
        for match, state in outcome.states.items()
        if state["rated"] and state["status"] == "finished"
        if any(event["type"] == "rolled" for event in outcome.records[match]["events"])
    }
    order = TopologicalSorter(dict.fromkeys(rated, ()))
    for stored in outcome.ratings.values():
        for earlier, later in pairwise(stored["matches"]):
            order.add(later, earlier)
    try:
        matches = [rated[match] for match in order.static_order() if match in rated]
    except CycleError as error:
        yield f"no one order of rating fits every player: {error.args[1]}"
        return
    skills, played, met = {}, defaultdict(list), defaultdict(set)
    for state in matches:
        players = [(seat["account_id"], state["game"]) for seat in state["seats"]]
        before = [skills.get(player, NEWCOMER) for player in players]
        after = rate(before, places(state["seats"], state["result"]["winners"]))
        skills.update(zip(players, after, strict=True))
        for player in players:
            played[player].append(state["id"])
            met[player] |= set(players) - {player}
    for player in skills.keys() | outcome.ratings.keys():
        recounted = _shown(skills.get(player, NEWCOMER), played[player], met[player])
        stored = outcome.ratings.get(player, _shown(NEWCOMER, [], ()))
        if stored != recounted:
            yield f"{player}: stored {stored}, recounted {recounted}"


def _shown(skill, matches, opponents):
    return {
        "rating": round(skill.rating, 1),
        "deviation": round(skill.deviation, 1),
        "games": skill.games,
        "provisional": skill.games < 10 or len(opponents) < 5,
        "matches": matches,
    }


def standings_equal_a_recount(history, outcome):
    """The workload's fields are even and everyone turns up, so there are no byes or forfeits."""
    for tournament, held in outcome.tournaments.items():
        if held["state"]["then"] or held["state"]["format"] != "swiss":
            yield from (f"{tournament}: {fault}" for fault in recount(held, outcome.states))
            continue
        entries = [entry["id"] for entry in held["entries"]]
        seated = Counter((p["round"], entry) for p in held["pairings"] for entry in p["entries"])
        rounds = range(1, held["state"]["rounds"] + 1)
        if seated != Counter((number, entry) for number in rounds for entry in entries):
            yield f"{tournament}: not everyone was paired once in each round"
        paired = sorted(match for pairing in held["pairings"] for match in pairing["matches"])
        made = sorted(
            id for id, state in outcome.states.items() if state["tournament"] == tournament
        )
        if paired != made or any(len(pairing["matches"]) != 1 for pairing in held["pairings"]):
            yield f"{tournament}: its pairings do not have one match each"
            continue
        recounted = _scores(held["pairings"], outcome.states)
        listed = [
            (row["entry_id"], (row["points"], *(each["value"] for each in row["tiebreaks"])))
            for row in held["standings"]
        ]
        if dict(listed) != recounted or listed != sorted(listed, key=lambda r: r[1], reverse=True):
            yield f"{tournament}: the standings are {listed}, and the recount {recounted}"


def _scores(pairings, states):
    """Each entry's points, Buchholz and dice points."""
    points, dice, opponents = Counter(), Counter(), defaultdict(list)
    for pairing in pairings:
        state = states[pairing["matches"][0]]
        winners = state["result"]["winners"]
        for seat, entry in enumerate(pairing["entries"]):
            points[entry] += 1 / len(winners) if seat in winners else 0
            dice[entry] += state["seats"][seat]["total"]
            opponents[entry].append(pairing["entries"][1 - seat])
    return {
        entry: (points[entry], sum(points[other] for other in met), dice[entry])
        for entry, met in opponents.items()
    }
