"""The web client's one page, as it is served at each of the client's addresses."""

import re
from contextlib import suppress
from functools import cache, partial
from html import escape

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from dicehall.api.call import Call
from dicehall.api.previews import Preview, preview
from dicehall.api.web import HEADERS, POLICY, ROOT
from dicehall.errors import Problem
from dicehall.hall import Hall

# These show nothing that needs a token, and have no controls, so any site may frame them.
_EMBED_HEADERS = HEADERS | {
    "Content-Security-Policy": POLICY.replace("frame-ancestors 'none'; ", "")
}


def addresses(listing: str) -> list[str]:
    """Those in one of the client's lists of routes."""
    return re.findall(r'\[\s*"(/[^"]*)",\s*\(\)', (ROOT / "static" / listing).read_text("utf-8"))


def routes(hall: Hall) -> list[BaseRoute]:
    pages, embeds = addresses("routes.js"), addresses("embed/routes.js")
    return [
        *(Route(path, partial(_serve, hall, HEADERS)) for path in pages),
        *(Route(path, partial(_serve, hall, _EMBED_HEADERS)) for path in embeds),
        *(Route(f"{path}/", partial(_drop_slash, hall)) for path in pages + embeds if path != "/"),
    ]


async def _serve(hall: Hall, headers: dict[str, str], request: Request) -> Response:
    settings = hall.core.settings
    shown = Preview(settings.name, settings.welcome or "Take a seat for a game of dice.")
    if not settings.members_only:
        with suppress(Problem):  # the page itself will say what is wrong
            shown = await preview(Call(hall, request, None)) or shown
    values = {"name": settings.name, "title": shown.title, "description": shown.description}
    page = re.sub(r"\{(\w+)\}", lambda gap: escape(values[gap[1]]), _page(settings.path_prefix))
    return Response(page, media_type="text/html", headers=headers)


@cache
def _page(prefix: str) -> str:
    return (ROOT / "index.html").read_text("utf-8").replace('="/', f'="{prefix}/')


async def _drop_slash(hall: Hall, request: Request) -> RedirectResponse:
    """A page's address with a slash at its end leads to the page. The API's paths are exact."""
    path, query = request.scope["raw_path"].rstrip(b"/"), request.scope["query_string"]
    address = (path + b"?" + query if query else path).decode("latin-1")
    return RedirectResponse(hall.core.settings.path_prefix + address, 308)
