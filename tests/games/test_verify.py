import copy

import pytest

from dicehall.games.verify import CannotCheck, Fault, verify
from dicehall.matches import referee
from tests.support.records import opened, random_changes, record_of


@pytest.fixture(params=["poker_dice", "farkle"])
def record(request):
    return record_of(random_changes(request.param, 2, seed=4, mishaps=0.03))


def first(record, kind):
    return next(event for event in record["events"] if event["type"] == kind)


def test_a_sound_record_passes_with_what_a_player_kept(record):
    found = verify(record, record["commitment"], {0: "salt-0", 1: "salt-1"})
    assert list(found.totals) == [seat["total"] for seat in record["seats"]]
    assert found.dice > 0


def test_any_change_to_a_die_a_score_or_a_seat_is_found_at_its_event(record):
    tampered = 0
    for index, event in enumerate(record["events"]):
        forgeries = [{"points": event["points"] + 50}] if "points" in event else []
        if "seat" in event and event["type"] != "resigned":
            forgeries.append({"seat": 1 - event["seat"]})
        if "dice" in event:
            forgeries.append({"dice": [*event["dice"][:-1], event["dice"][-1] % 6 + 1]})
            forgeries.append({"replayed": True})
        for forgery in forgeries:
            events = [*record["events"][:index], event | forgery, *record["events"][index + 1 :]]
            with pytest.raises(Fault, match=f"^event {event['seq']} "):
                verify(record | {"events": events})
            tampered += 1
    assert tampered > 20


def test_no_event_can_be_cut_out_unnoticed(record):
    for index in range(len(record["events"])):
        with pytest.raises(Fault):
            verify(record | {"events": record["events"][:index] + record["events"][index + 1 :]})


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda r: r.update(secret="0" * 64), "secret does not match"),
        (lambda r: first(r, "created").update(commitment="0" * 64), "commitment"),
        (lambda r: first(r, "rolled").update(salt="other"), "`dice` should be"),
        (lambda r: first(r, "rolled").update(hold=[0]), "illegal"),
        (lambda r: first(r, "rolled").update(dice=[True] * 5), "malformed"),
        (lambda r: first(r, "finished")["result"].update(winners=[]), "winners"),
        (lambda r: first(r, "finished")["result"].update(reason="ruling"), "reason"),
        (lambda r: first(r, "finished").update(type="abandoned"), "could not be abandoned"),
        (lambda r: r["seats"][0].update(total=1), "seat 0 scored"),
        (lambda r: r["seats"][1].update(kind="roster"), "kind"),
        (lambda r: r["events"].append(first(r, "rolled") | {"seq": len(r["events"]) + 1}), "over"),
    ],
)
def test_a_forgery_is_named(record, tamper, fault):
    tamper(record)
    with pytest.raises(Fault, match=fault):
        verify(record)


def test_a_record_that_agrees_with_itself_fails_against_what_a_player_kept(record):
    with pytest.raises(Fault, match="that you kept"):
        verify(record, commitment="f" * 64)
    with pytest.raises(Fault, match="not your mine"):
        verify(record, salts={0: "mine"})


def test_what_cannot_be_checked_is_not_called_faulty(record):
    unfinished = record_of(list(random_changes(record["game"], 2, seed=4))[:5])
    unknown = copy.deepcopy(record)
    unknown["events"][3]["type"] = "teleported"
    for document in (unfinished, unknown, [], {}, record | {"format": 2}, record | {"game": []}):
        with pytest.raises(CannotCheck):
            verify(document)


def test_no_field_of_any_type_can_crash_the_verifier(record):
    for index in (0, 1, 2, 3, -2, -1):
        for field in record["events"][index].keys() - {"at"}:
            for junk in (None, -1, 10**30, "x", [[]], {"": 1}):
                forged = copy.deepcopy(record["events"][index]) | {field: junk}
                events = list(record["events"])
                events[index] = forged
                if (field, junk) not in [("hold", None), ("ruling", None)]:
                    with pytest.raises((Fault, CannotCheck)):
                        verify(record | {"events": events})


@pytest.mark.parametrize(
    "ending",
    [
        lambda match: referee.rule(match, [1], 1),
        lambda match: referee.rule(match, [], 1),
        lambda match: referee.no_shows(match, [0, 2], 1),
        lambda match: referee.no_shows(match, [0, 1, 2], 1),
        lambda match: referee.abandon(match, "expired", 1),
    ],
)
def test_rulings_no_shows_and_expiry_verify(ending):
    start = opened("farkle", 3)
    assert verify(record_of([start, ending(start.match)])).totals == (0, 0, 0)
