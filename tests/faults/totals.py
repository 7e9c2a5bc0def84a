"""A profile's running totals, worked out again from the matches' results."""


def totals_equal_a_recount(history, outcome):
    for account, profile in outcome.profiles.items():
        own = [
            (state, number)
            for state in outcome.states.values()
            for number, seat in enumerate(state["seats"])
            if state["status"] == "finished" and seat["account_id"] == account
        ]
        for game, stored in profile["stats"].items():
            played = [(state, seat) for state, seat in own if state["game"] == game]
            recounted = {
                "played": len(played),
                "wins": sum(state["result"]["winners"] == [seat] for state, seat in played),
                "best_total": max((s["seats"][seat]["total"] for s, seat in played), default=0),
            }
            if not recounted.items() <= stored.items():
                yield f"{account}, {game}: stored {stored}, recounted {recounted}"
        hidden = sum(not _is_listed(state) for state, _ in own)
        if profile["hidden_matches"] != hidden:
            yield f"{account}: {profile['hidden_matches']} hidden matches, recounted {hidden}"


def _is_listed(state):
    return state["visibility"] == "public" or (state["rated"] and state["visibility"] != "private")
