import json

import pytest
from typer.testing import CliRunner

from dicehall.cli import build
from tests.support.strategy_page import run


@pytest.mark.parametrize(
    ("flags", "value"),
    [
        ("--preset ten_turns --objective game", 5464.045639),
        ("--preset kitchen --total 0", 592.767551),
        ("--preset kitchen --total 0 --entry 0 --points-two-triples 0", 643.985984),
        (
            "--table adding --minimum-bank 300 --points-three-pairs 750 "
            """--points '{"four_and_pair": 0, "two_triples": 0}'""",
            548.736282,
        ),
    ],
)
def test_house_rules_are_given_by_preset_and_by_flags(flags, value):
    assert round(json.loads(run(f"advise farkle {flags} --format json"))["value"], 6) == value


def test_an_estimate_is_printed_as_one():
    assert "an estimate" in run("advise farkle --objective win --penalty 500 --total -500")
    assert "an estimate" not in run("advise farkle --objective win")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("advise farkle --points-four-alike 25", "--points-four-alike"),
        ("advise farkle --points 5 --points-four-alike 50", "--points"),
        ("advise farkle --preset grand", "usual"),
        ("arena poker_dice --points-four-alike 0", "for Farkle"),
        ("arena poker_dice --preset bare", "no such preset"),
    ],
)
def test_a_bad_house_rule_is_a_usage_error_that_names_it(command, reason):
    result = CliRunner().invoke(build(), command, catch_exceptions=False)
    assert (result.exit_code, reason in result.stderr) == (2, True)
