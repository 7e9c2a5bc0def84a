import re

from dicehall.games.advice import WIN_CHANCE
from dicehall.games.farkle.strategy.judges import FARKLE_POINTS, FARKLE_TURNS
from dicehall.games.sheet.strategy.judges import SHEET_POINTS
from tests.support.strategy_page import GENERATED, PAGES, regenerated, run

TEXT = "\n".join(page.read_text("utf-8") for page in PAGES)


def test_the_generated_tables_are_current():
    assert len(GENERATED.findall(TEXT)) >= 4
    assert regenerated(TEXT) == TEXT, "run `python -m tests.support.strategy_page`"


def test_the_advice_examples_run():
    commands = re.findall(r"^dicehall (advise .*)$", TEXT.replace("\\\n", ""), re.MULTILINE)
    assert commands
    assert all("this position is worth" in run(command) for command in commands)


def test_the_marks_are_as_the_page_says():
    for scale in (SHEET_POINTS, FARKLE_POINTS, FARKLE_TURNS, WIN_CHANCE):
        assert "| {} | {} | {} |".format(*scale) in TEXT
