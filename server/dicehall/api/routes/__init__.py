"""The REST routes. Every module here that has a `routes` is served and documented."""

import importlib
import pkgutil
from functools import cache

from dicehall.api.routing import Operation


@cache
def all_operations() -> list[Operation]:
    names = [module.name for module in pkgutil.iter_modules(__path__, f"{__name__}.")]
    modules = [importlib.import_module(name) for name in names]
    return [each for m in modules if hasattr(m, "routes") for each in m.routes.operations]
