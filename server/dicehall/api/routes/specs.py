"""The API's description of itself."""

from functools import partial

from pydantic import ConfigDict
from starlette.responses import HTMLResponse

from dicehall.api import specs
from dicehall.api.call import Call
from dicehall.api.routing import Routes
from dicehall.api.specs import reference
from dicehall.games.base import Json
from dicehall.wire import Answer

routes = Routes("Server")


class Specification(Answer):
    """An OpenAPI or AsyncAPI document."""

    model_config = ConfigDict(extra="allow")


# Each takes a moment to make the first time, for which no match should wait.


@routes.get("/v1/openapi.json", "public", Specification)
async def get_openapi(call: Call) -> Json:
    """Read the OpenAPI 3.1 document, which describes every route."""
    document = await call.core.work.compute(specs.openapi)
    return {**document, "servers": [{"url": call.core.settings.path_prefix or "/"}]}


@routes.get("/v1/asyncapi.json", "public", Specification)
async def get_asyncapi(call: Call) -> Json:
    """Read the AsyncAPI 3 document, which describes every message of the socket."""
    return await call.core.work.compute(partial(specs.asyncapi, call.public_url))


@routes.get("/docs", "public", media=["text/html"])
async def get_reference(call: Call) -> HTMLResponse:
    """Browse both documents as one page."""
    headers = {"Content-Security-Policy": reference.POLICY, "X-Content-Type-Options": "nosniff"}
    return HTMLResponse(await call.core.work.compute(reference.page), headers=headers)
