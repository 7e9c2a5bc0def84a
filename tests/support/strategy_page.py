"""Regenerate the tables in the strategy pages: `python -m tests.support.strategy_page`.

Each stands between `<!-- dicehall COMMAND -->` and `<!-- end -->`, and is that command's output.
"""

import re
from pathlib import Path

from typer.testing import CliRunner

from dicehall.cli import build

PAGE = Path(__file__).parents[2] / "docs" / "strategy.md"
PAGES = [
    page for page in sorted(PAGE.parent.glob("*.md")) if "<!-- dicehall " in page.read_text("utf-8")
]
GENERATED = re.compile(r"(<!-- dicehall ([^\n]*) -->\n).*?(<!-- end -->)", re.DOTALL)


def run(command):
    result = CliRunner().invoke(build(), command, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def regenerated(page):
    return GENERATED.sub(lambda m: f"{m[1]}{run(f'{m[2]} --format markdown')}\n{m[3]}", page)


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(regenerated(each.read_text("utf-8")), "utf-8")
