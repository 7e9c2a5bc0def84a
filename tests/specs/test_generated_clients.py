"""Clients that other people's generators make from the OpenAPI document."""

import json
import os
import shutil
from importlib.resources import files
from pathlib import Path

import jsonschema_rs
import pytest

from dicehall.api import specs
from tests.support.pages import run
from tests.support.services import require_program

HERE = Path(__file__).parent
# Java 11 dropped this annotation, which a build tool would fetch.
GENERATED = (
    "package javax.annotation; public @interface Generated { String[] value(); String comments(); }"
)


@pytest.fixture
def document(tmp_path):
    (path := tmp_path / "openapi.json").write_text(json.dumps(specs.openapi()))
    return path


async def test_typescript_narrows_tables_options_and_events_by_their_tags(document, tmp_path):
    await run("npx", "openapi-typescript", document, "--output", tmp_path / "dicehall.d.mts")
    program = shutil.copy(HERE / "narrowing.mts", tmp_path)
    settings = {"strict": True, "noEmit": True, "module": "nodenext", "lib": ["es5"], "types": []}
    (tmp_path / "tsconfig.json").write_text(
        json.dumps({"compilerOptions": settings, "files": [str(program)]})
    )
    assert await run("npx", "tsc", "--project", tmp_path) == ""


async def test_a_state_fits_with_its_own_games_table_or_as_an_unknown_game(server):
    schema = {"$ref": "#/components/schemas/State", "components": specs.openapi()["components"]}
    fits = jsonschema_rs.Draft202012Validator(schema).is_valid
    farkle = await (await server.guest()).create("farkle")
    assert fits(farkle)
    assert fits({**farkle, "options": {**farkle["options"], "ending": "newer", "newer": 1}})
    assert fits({**farkle, "game": "newer", "options": {"target": "x"}, "table": {"dice": []}})
    assert not fits({**farkle, "game": "poker_dice"})
    assert not fits({**farkle, "options": {**farkle["options"], "target": "x"}})


@pytest.mark.soak
async def test_a_java_client_plays_matches_and_passes_over_what_is_new(server, document, tmp_path):
    java, javac = (require_program(name, package="default-jdk") for name in ("java", "javac"))
    # The generator's jar holds Jackson too, which is all that its `native` library needs.
    jar = files("openapi_generator_cli") / "openapi-generator.jar"
    await run(
        *(java, "-jar", jar, "generate", "-i", document, "-g", "java", "--library", "native"),
        *("--additional-properties", "openApiNullable=false,hideGenerationTimestamp=true"),
        *("--global-property", "apiDocs=false,apiTests=false,modelDocs=false,modelTests=false"),
        cwd=tmp_path,
    )
    (tmp_path / "Generated.java").write_text(GENERATED)
    sources = ["-sourcepath", "src/main/java", "Generated.java", HERE / "Play.java"]
    await run(javac, "-nowarn", "-proc:none", "-cp", jar, "-d", "classes", *sources, cwd=tmp_path)

    against = {"opponents": [{"kind": "bot", "level": "casual"}]}
    wishes = [{"game": "poker_dice"}, {"game": "farkle", "options": {"turns": 3}}]
    played = await run(
        *(java, "-cp", f"classes{os.pathsep}{jar}", "Play", server.url),
        *(json.dumps(wish | against) for wish in wishes),
        cwd=tmp_path,
    )
    assert played.splitlines() == [
        "poker_dice completed CreatedEvent PokerDiceGamePlay",
        "newer UnknownEvent UnknownGamePlay",
        "farkle completed CreatedEvent FarkleGamePlay",
        "newer UnknownEvent UnknownGamePlay",
    ]
