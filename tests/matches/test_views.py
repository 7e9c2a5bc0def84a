import json
from dataclasses import replace

import orjson
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dicehall.matches import views
from tests.support.records import opened, random_changes


@given(st.text())
@example("100% %b %d %(x)s %%")
@example('\0\1"\\')
def test_a_name_stays_text_in_an_update(name):
    match, events = opened("poker_dice")
    seats = tuple(seat._replace(name=name) for seat in match.setup.seats)
    match = replace(match, setup=replace(match.setup, seats=seats))
    update = json.loads(views.update(match, orjson.dumps(events), None))
    assert [seat["name"] for seat in update["state"]["seats"]] == [name, name]
    assert update["events"] == events


@pytest.mark.parametrize("game", ["poker_dice", "farkle"])
def test_a_kept_view_of_the_set_up_serves_every_change_of_a_match(game):
    changes = list(random_changes(game, 4, seed=3, mishaps=0.1))
    setup = changes[0].match.setup
    kept = views.SetupView.of(setup)
    assert changes[-1].match.play.left
    for match, events in changes:
        state, play = (
            json.loads(views.update(match, orjson.dumps(events), None, kept))["state"],
            match.play,
        )
        expected = {
            "status": match.status,
            "seq": events[-1]["seq"],
            "turn": match.turn,
            "deadline": None,
            "table": setup.game.table(play),
            "legal": [] if match.ended else setup.game.legal(play),
            "secret": setup.secret.hex() if match.ended else None,
            "result": match.result,
            "roster_replaced": False,
        }
        assert {field: state[field] for field in expected} == json.loads(json.dumps(expected))
        seats = [(total, seat in play.left) for seat, total in enumerate(play.totals)]
        assert [(seat["total"], seat["left"]) for seat in state["seats"]] == seats
