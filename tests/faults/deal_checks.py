"""What a deal promises: one attempt each, the same dice for all, and a secret until it closes."""

from hashlib import sha256

from tests.support.deals import dealt


def each_player_has_one_attempt(history, outcome):
    for deal, told in history.deals.items():
        stored = [state for state in outcome.states.values() if state.get("deal") == deal]
        for account, matches in told.attempts.items():
            own = {state["id"] for state in stored if state["seats"][0]["account_id"] == account}
            if len(matches) != 1 or own != matches:
                yield f"{deal}: {account} was given {matches}, and has {own}"
        held = outcome.deals[deal]
        if held["attempts"] != len(told.attempts):
            yield f"{deal}: it counts {held['attempts']} attempts by {len(told.attempts)} players"
        finished = [(s["id"], s["seats"][0]["total"]) for s in stored if s["status"] == "finished"]
        if sorted(held["table"]) != sorted(finished):
            yield f"{deal}: its table is {held['table']}, and the recount {finished}"


def attempts_had_the_same_dice(history, outcome):
    for deal, told in history.deals.items():
        secret = bytes.fromhex(outcome.deals[deal]["secret"] or "")
        if sha256(secret).hexdigest() != told.commitment:
            yield f"{deal}: it has not shown the secret of its commitment"
        for match in set().union(*told.attempts.values()) & outcome.records.keys():
            turn = roll = 0
            for event in outcome.records[match]["events"]:
                if event["type"] == "rolled":
                    if event["dice"] != dealt(turn, roll, len(event["dice"]), secret):
                        yield f"{deal}: {match} was not dealt {event}"
                    roll += 1
                if event["type"] == "banked" or event.get("farkle"):
                    turn, roll = turn + 1, 0


def deals_were_secret_until_they_closed(history, outcome):
    for deal, told in history.deals.items():
        secret = outcome.deals[deal]["secret"]
        if secret and any(secret in shown for shown in told.shown_while_open):
            yield f"{deal}: its secret was shown while it was open"
        if told.opened_by_others:
            yield f"{deal}: others could open {told.opened_by_others} while it was open"
