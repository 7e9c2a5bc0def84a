"""The REST routes.

Every module here that has a `routes` is served and documented. One that has a function
`game_routes` gets it called for each game.
"""

import importlib
import pkgutil

from dicehall.api.routing import Operation
from dicehall.games import GAMES
from dicehall.registry import cache_until_registration


@cache_until_registration
def all_operations() -> list[Operation]:
    found: list[Operation] = []
    for entry in pkgutil.iter_modules(__path__, f"{__name__}."):
        module = importlib.import_module(entry.name)
        if hasattr(module, "routes"):
            found += module.routes.operations
        if hasattr(module, "game_routes"):
            found += (each for g in GAMES.values() for each in module.game_routes(g).operations)
    return found
