"""An arena's standings and a cut to a knockout, worked out again from the matches' results."""

from collections import Counter


def recount(held, states):
    """Everyone turns up and nobody resigns, so each pairing is settled by play."""
    state, pairings = held["state"], held["pairings"]
    paired = sorted(match for pairing in pairings for match in pairing["matches"])
    if paired != sorted(id for id, match in states.items() if match["tournament"] == state["id"]):
        yield "its matches are not those of its pairings"
        return
    seated = Counter((p["round"], entry) for p in pairings for entry in p["entries"])
    if set(seated.values()) - {1} or not all(pairing["result"] for pairing in pairings):
        yield "someone was paired twice in a round, or a pairing has no result"
        return
    first = [pairing for pairing in pairings if pairing["stage"] == 1]
    points = dict.fromkeys((entry["id"] for entry in held["entries"]), 0)
    for winners in (_winners(pairing, states) for pairing in first):
        for entry in winners:
            points[entry] += 1 / len(winners)
    if (listed := {row["entry_id"]: row["points"] for row in held["first_stage"]}) != points:
        yield f"the first stage's points are {listed}, and the recount {points}"
    yield from _arena(first) if state["format"] == "arena" else _knockout(held, states)


def _winners(pairing, states):
    return [
        pairing["entries"][seat] for seat in states[pairing["matches"][-1]]["result"]["winners"]
    ]


def _arena(pairings):
    last = {}
    for pairing in pairings:
        a, b = pairing["entries"]
        if last.get(a) == b or last.get(b) == a:
            yield f"{a} and {b} met twice running"
        if len(pairing["matches"]) != 1:
            yield f"{pairing['id']} does not have one match"
        last[a], last[b] = b, a


def _knockout(held, states):
    top = [row["entry_id"] for row in held["first_stage"]]
    *semis, final = (pairing for pairing in held["pairings"] if pairing["stage"] == 2)
    if [pairing["entries"] for pairing in semis] != [[top[0], top[3]], [top[1], top[2]]]:
        yield "the semi-finals are not those of the top four"
    if final["entries"] != [entry for semi in semis for entry in _winners(semi, states)]:
        yield "the final is not between the semi-finals' winners"
    overall = [row["entry_id"] for row in held["standings"]]
    if overall[:1] != _winners(final, states) or overall[4:] != top[4:]:
        yield f"the overall standings are {overall}"
