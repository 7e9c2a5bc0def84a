"""What a node can tell from another's beats."""

from types import SimpleNamespace

import pytest

from dicehall.bus.beats import Beats


@pytest.fixture
def clock():
    return SimpleNamespace(now=100.0)


@pytest.fixture
def beats(clock):
    return Beats(lambda: clock.now)


def test_a_first_beat_and_each_skipped_number_is_a_gap(beats):
    gaps = []
    for number in (7, 8, 9, 11, 12):
        beats.note("node", "a", number)
        gaps.append(beats.gaps)
    assert gaps == [1, 1, 1, 2, 2]


def test_a_node_is_heard_until_one_shard_has_been_silent_for_a_second_and_a_half(beats, clock):
    beats.note("node", "a", 1)
    assert not beats.hears("node", "ab")
    beats.note("node", "b", 1)
    clock.now += 1.25
    beats.note("node", "a", 2)
    assert beats.hears("node", "ab")
    clock.now += 0.25
    assert not beats.hears("node", "ab")


def test_a_node_is_forgotten_after_fifteen_seconds_of_silence(beats, clock):
    beats.note("node", "a", 1)
    for seconds, known in ((14, True), (1, False)):
        clock.now += seconds
        beats.forget_silent()
        assert beats.knows("node") == known
