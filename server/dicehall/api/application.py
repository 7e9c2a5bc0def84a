"""The HTTP side of a node, as one ASGI application."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp

from dicehall.api import problems, web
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
        routes=[*routes, *web.routes(), *_slashed_pages()],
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


def _slashed_pages() -> list[BaseRoute]:
    """A page's address with a slash at its end leads to the page. The API's paths are exact."""

    async def redirect(request: Request) -> RedirectResponse:
        path, query = request.scope["raw_path"].rstrip(b"/"), request.scope["query_string"]
        return RedirectResponse((path + b"?" + query if query else path).decode("latin-1"), 308)

    return [Route(f"{path}/", redirect) for path in web.PAGES if path != "/"]
