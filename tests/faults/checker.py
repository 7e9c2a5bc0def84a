"""Compare what the clients were told with what the service holds. Each check yields its faults."""

from dicehall.games.verify import CannotCheck, Fault, verify
from dicehall_client import Event
from tests.faults import deal_checks, delivery_checks
from tests.faults.history import Subscribe
from tests.faults.recounts import ratings_equal_a_recount, standings_equal_a_recount
from tests.faults.time_outs import no_turn_was_cut_short
from tests.faults.totals import totals_equal_a_recount

_ACTIONS = {"rolled": "roll", "scored": "score", "banked": "bank", "resigned": "resign"}


def check(history, outcome, checks=None):
    """The faults found, by the name of the check that found them."""
    found = {each.__name__: list(each(history, outcome)) for each in checks or CHECKS}
    return {name: faults for name, faults in found.items() if faults}


def _log(outcome, match):
    return outcome.records[match]["events"] if match in outcome.records else []


def acknowledged_moves_are_in_the_log(history, outcome):
    for move in history.moves:
        log = _log(outcome, move.match)
        if move.action["type"] == "resign":  # it is never stale, so it may land later
            made = [
                each for each in log if each["type"] == "resigned" and each["seat"] == move.seat
            ]
            if len(made) != 1:
                yield f"{move.match}: seat {move.seat} resigned, and is logged {len(made)} times"
            continue
        stored = log[move.seq : move.seq + len(move.events)]
        stored = [Event.read(each).model_dump(exclude_unset=True) for each in stored]
        if not stored or stored != move.events or not _is_made_by(stored[0], move):
            yield f"{move.match}: {move} was acknowledged, but the log has {stored}"


def _is_made_by(event, move):
    action = move.action
    return (
        _ACTIONS.get(event["type"]),
        event["seat"],
        event.get("hold"),
        event.get("category"),
    ) == (
        action["type"],
        move.seat,
        None if action["type"] == "score" else sorted(action.get("hold", [])),
        action.get("category"),
    )


def nothing_happened_twice(history, outcome):
    """Clients resend until they are answered, so whatever was not acknowledged is a repeat."""
    made = {(move.match, move.seat, move.seq + 1) for move in history.moves}
    resigned = {(m.match, m.seat) for m in history.moves if m.action["type"] == "resign"}
    for match, record in outcome.records.items():
        for event in record["events"]:
            chosen = event["type"] in _ACTIONS and not event.get("auto")
            if chosen and record["seats"][event["seat"]]["kind"] == "person":
                key = match, event["seat"]
                if event["type"] == "resigned" and key in resigned:
                    continue
                if (*key, event["seq"]) not in made:
                    yield f"{match}: nobody was told that they made {event}"
    for account, matches in history.seated.items():
        if unmatched := matches ^ outcome.seated[account]:
            yield f"{account}: either stored or acknowledged, but not both: {sorted(unmatched)}"


def subscribers_saw_the_log_in_order(history, outcome):
    for (who, match), links in history.traffic.items():
        seen = set()
        for link in links:
            position, asked = None, []
            for item in link:
                if isinstance(item, Subscribe):
                    asked.append(item.after)
                    continue
                numbers = [event["seq"] for event in item.events]
                start = item.seq - len(numbers)
                if numbers != list(range(start + 1, item.seq + 1)):
                    yield f"{match}: {who} got {numbers} with the state at {item.seq}"
                elif start != position and start in asked:
                    asked.remove(start)  # a new subscription begins where it asked to
                elif start != position:
                    yield f"{match}: {who} was at {position}, and got {numbers} up to {item.seq}"
                position = item.seq
                seen.update(numbers)
        if missed := {event["seq"] for event in _log(outcome, match)} - seen:
            yield f"{match}: {who} never saw {sorted(missed)}"


def nobody_saw_what_is_not_in_the_log(history, outcome):
    for (who, match), links in history.traffic.items():
        log = {event["seq"]: event for event in _log(outcome, match)}
        updates = (item for link in links for item in link if not isinstance(item, Subscribe))
        for event in (event for update in updates for event in update.events):
            if log.get(event["seq"]) != event:
                yield f"{match}: {who} saw {event}, but the log has {log.get(event['seq'])}"


def records_verify(history, outcome):
    for match, record in outcome.records.items():
        try:
            verify(record, history.commitments.get(match), history.salts.get(match))
        except (Fault, CannotCheck) as fault:
            yield f"{match}: {fault}"


CHECKS = [
    acknowledged_moves_are_in_the_log,
    nothing_happened_twice,
    subscribers_saw_the_log_in_order,
    nobody_saw_what_is_not_in_the_log,
    records_verify,
    ratings_equal_a_recount,
    standings_equal_a_recount,
    totals_equal_a_recount,
    no_turn_was_cut_short,
    deal_checks.each_player_has_one_attempt,
    deal_checks.attempts_had_the_same_dice,
    deal_checks.deals_were_secret_until_they_closed,
    delivery_checks.due_deliveries_arrived,
    delivery_checks.only_what_was_committed_was_delivered,
    delivery_checks.deliveries_kept_their_ids,
]
