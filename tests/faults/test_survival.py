"""The short fault test: the main kinds of fault, once each. `make soak` is the long one."""

import pytest

from tests.faults.trial import trial

pytestmark = pytest.mark.timeout(600)


async def test_two_nodes_keep_every_promise_through_faults(tmp_path):
    near_twins = ("kill_both_nodes", "restart_node", "restart_postgres", "freeze_bus")
    report = await trial("postgres", tmp_path, seed=1, leave_out=near_twins)

    assert report.problems == {}
    assert len(report.faults) == 7
    assert report.matches >= 16
    assert report.tournaments >= 3


async def test_one_file_keeps_every_promise_through_kills_and_a_full_disk(tmp_path):
    report = await trial("sqlite", tmp_path, seed=1)

    assert report.problems == {}
    assert report.faults["kill_node"] == 1
    assert report.matches >= 16
