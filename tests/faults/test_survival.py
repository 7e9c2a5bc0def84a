"""The short fault test: each kind of fault once. `make soak` is the long one."""

import pytest

from tests.faults.trial import trial

pytestmark = pytest.mark.timeout(600)


async def test_two_nodes_keep_every_promise_through_each_kind_of_fault(tmp_path):
    report = await trial("postgres", tmp_path, seed=1, tables=6)

    assert report.problems == {}
    assert len(report.faults) == 11
    assert report.matches >= 19
    assert report.tournaments >= 1


async def test_one_file_keeps_every_promise_through_kills_and_a_full_disk(tmp_path):
    report = await trial("sqlite", tmp_path, seed=1, tables=6)

    assert report.problems == {}
    assert report.faults["kill_node"] == 1
    assert report.matches >= 19
