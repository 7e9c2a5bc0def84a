"""The SDK's generated types."""

import json
import subprocess
from pathlib import Path

from dicehall.api import specs, web
from dicehall.games import GAMES
from tests.extension.game import FOUR_SQUARE

GENERATOR = Path(__file__).parents[3] / "clients/web/generate-types.mjs"


def test_the_types_are_those_of_the_specification_whatever_games_are_added(tmp_path):
    fresh = tmp_path / "schemas.d.mts"
    with GAMES.including(FOUR_SQUARE):
        document = json.dumps(specs.openapi())
    subprocess.run(["node", GENERATOR, fresh], input=document, text=True, check=True)
    kept = (web.ROOT / "sdk/schemas.d.mts").read_text()
    assert kept == fresh.read_text(), "Run `npm run generate`."
