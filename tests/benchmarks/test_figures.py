import math
from collections import Counter

import pytest

from benchmarks.__main__ import parse
from benchmarks.harness.figures import GENERATOR, Window, flag_generator, spread
from benchmarks.scenarios import crowd, postgres, throughput


def window(milliseconds, seconds=1, **cpu):
    buckets = Counter(round(math.log(each * 1000, 1.01)) for each in milliseconds)
    return Window(seconds, latencies=buckets, cpu=cpu)


def test_a_latency_is_added_to_the_bucket_that_the_generator_would_use():
    added = Window(1)
    for seconds in (0.002, 0.08):
        added.add(seconds)
    assert added == window([2, 80])


@pytest.mark.parametrize("percent", [1, 50, 99, 100])
def test_a_percentile_is_the_nearest_rank_to_half_a_percent(percent):
    assert window(range(1, 101)).milliseconds(percent) == pytest.approx(percent, rel=0.005)


def test_windows_add_up():
    both = window([1] * 98, 1, server=0.5) + window([80] * 2, 3, server=1.5)
    assert (both.rate, both.busy("server"), both.cpu_per_move("server")) == (25, 0.5, 20_000)
    assert both.milliseconds(99) == pytest.approx(80, rel=0.005)


def test_a_spread_is_the_median_and_the_range():
    assert spread([9000, 1000, 2000]) == "2,000 (1,000–9,000)"
    assert spread([2.25], ".1f") == "2.2"


def test_a_run_is_flagged_only_if_the_generator_was_saturated(capsys):
    easy, hard = window([1], **{GENERATOR: 0.6}), window([1], **{GENERATOR: 0.95})
    flag_generator("X", [easy, easy])
    assert capsys.readouterr().out == ""
    flag_generator("X", [easy, hard])
    assert "the limit in 1 of 2 runs of X" in capsys.readouterr().out


def test_throughput_targets_are_ratios_to_the_rivals():
    runs = {"dicehall": [20] * 150, "boardgame": [10] * 100, "colyseus": [5] * 300}
    runs["dicehall-events"] = [20] * 165
    found = throughput.targets({name: [window(each)] for name, each in runs.items()})
    assert [row[1:] for row in found] == [
        ("1.50 ×", True),
        ("1.99 ×", False),
        ("0.50 ×", True),
        ("0.55 ×", False),
    ]


@pytest.mark.parametrize(("disk", "close"), [(40, False), (50, True)])
def test_the_crowd_is_held_to_the_disks_latency_and_to_flat_memory(disk, close):
    laps = [window([5] * 100), window([5] * 95 + [70] * 5)]
    assert [met for *_, met in crowd.targets(laps, [100, 110], disk)] == [close, False]


@pytest.mark.parametrize(
    ("node", "database", "named"),
    [(0.97, 0.4, "the CPU of node"), (0.7, 1.0, "the machine"), (0.4, 0.3, "waiting")],
)
def test_the_limit_on_postgres_is_named(node, database, named):
    used = window([1], node=node, PostgreSQL=database, generator=0.2)
    assert postgres.limit(used, 2).startswith(named)


def test_flags_belong_to_the_scenario_before_them():
    [(_, first), (_, second)] = parse(["throughput", "--only", "dicehall", "crowd", "--repeats=2"])
    assert (first.only, first.repeats, second.repeats) == (["dicehall"], 3, 2)


@pytest.mark.parametrize("flag", ["--repeats=0", "--duration=nan", "--only=chess"])
def test_a_bad_flag_is_refused(flag, capsys):
    with pytest.raises(SystemExit):
        parse(["throughput", flag])
    assert "is not" in capsys.readouterr().err
