"""The shape of the client's source."""

import re
from graphlib import TopologicalSorter

from dicehall.api import specs, web
from dicehall.games import GAMES

GENERATED = web.ROOT / "sdk/schemas.d.mts"
SOURCES = {
    path: path.read_text()
    for path in web.ROOT.rglob("*")
    if path.is_file() and path.suffix not in (".py", ".pyc", ".png") and path != GENERATED
}


async def test_the_client_names_no_game_and_no_box(server):
    games = (await server.nobody.get("/v1/games"))["games"]
    ids = {*GAMES, *(box["id"] for game in games for box in game["boxes"])}
    schemas = specs.openapi()["components"]["schemas"]
    # An event has a field `farkle`, and odds have a `chance`. Those may be read, but not quoted.
    fields = {field for schema in schemas.values() for field in schema.get("properties", ())}
    patterns = [rf"[\"'`/]{id}\b" if id in fields else rf"\b{id}\b" for id in ids]
    patterns += [rf"\b{re.escape(game['name'])}\b" for game in games]
    in_styles = [rf"\b{id}\b" for id in ids]
    found = [
        f"{path.relative_to(web.ROOT)}: {name}"
        for path, text in SOURCES.items()
        for name in re.findall("|".join(patterns + in_styles * (path.suffix == ".css")), text)
    ]
    assert found == []
    assert {"index.html", "main.js", "verify.mjs", "dice.css"} <= {path.name for path in SOURCES}


def imports_of(path):
    """The modules that a file loads, at once or on demand. Types in comments load nothing."""
    code = re.sub(r"/\*\*.*?\*/", "", SOURCES[path], flags=re.DOTALL)
    names = re.findall(r'\b(?:from |import |import\(\s*)"(\.[^"]+)"', code)
    return {(path.parent / name).resolve() for name in names}


IMPORTS = {path.resolve(): imports_of(path) for path in SOURCES if path.suffix in (".js", ".mjs")}


def test_no_module_imports_itself_through_others():
    in_order = list(TopologicalSorter(IMPORTS).static_order())  # raises at a circle, and names it
    assert set(in_order) == set(IMPORTS)
    assert (web.ROOT / "static/home/page.js").resolve() in set().union(*IMPORTS.values())


def test_only_the_list_of_boards_imports_from_a_kinds_folder():
    boards = (web.ROOT / "static/boards").resolve()
    importers = {
        path
        for path, imported in IMPORTS.items()
        for module in imported
        if module.parent.parent == boards and module.parent != path.parent
    }
    assert importers == {boards / "index.js"}
