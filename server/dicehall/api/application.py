"""The HTTP side of a node, as one ASGI application."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp

from dicehall.api import pages, problems, web
from dicehall.api.endpoint import Endpoint
from dicehall.api.routes import all_operations
from dicehall.api.routing import Operation
from dicehall.hall import Hall


def build_application(hall: Hall) -> ASGIApp:
    by_path: dict[str, dict[str, Operation]] = {}
    for operation in all_operations():
        by_path.setdefault(operation.path, {})[operation.method] = operation
    routes: list[BaseRoute] = [
        Route(path, Endpoint(hall, by_path[path]), methods=list(by_path[path]))
        # A fixed segment, such as `entries/import`, goes before the `entries/{id}` that it fits.
        for path in sorted(by_path, key=lambda path: path.count("{"))
    ]
    application = Starlette(
        routes=[*routes, *pages.routes(hall), *web.routes()],
        exception_handlers={HTTPException: problems.from_router},
    )
    application.router.redirect_slashes = False
    # Any origin may call: tokens travel in a header, and no cookie authenticates anything.
    return CORSMiddleware(
        application,
        allow_origins=["*"],
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=["Retry-After", "X-Request-Id", "Content-Disposition"],
        max_age=86_400,
    )
