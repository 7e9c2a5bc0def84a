"""The short fault test: the main kinds of fault, once each. `make soak` is the long one."""

import pytest

from tests.faults.trial import trial

pytestmark = pytest.mark.timeout(600)


async def test_two_nodes_keep_every_promise_through_faults(tmp_path):
    faults = [
        *("kill_node", "block_database_answers", "freeze_postgres", "skew_clock_ahead"),
        *("drop_bus_messages", "fail_over", "block_bus_requests", "freeze_node", "cut_power"),
        *("restart_bus", "cut_sockets"),
    ]
    report = await trial("postgres", tmp_path, faults, seed=1, tables=4)

    assert report.problems == {}
    assert report.counts["matches"] >= 16
    assert report.counts["tournaments"] >= 3
    assert report.counts["deals"] >= 1
    assert report.counts["deliveries"] >= 17


async def test_one_file_keeps_every_promise_through_faults(tmp_path):
    faults = ["fill_disk", "cut_power", "jump_clocks_forward", "fill_disk_then_kill"]
    report = await trial("sqlite", tmp_path, faults, seed=1)

    assert report.problems == {}
    assert report.counts["matches"] >= 16
