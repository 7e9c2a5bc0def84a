"""The node's measurements, for Prometheus."""

from starlette.responses import Response

from dicehall import metrics
from dicehall.api.call import Call
from dicehall.api.routing import Routes

routes = Routes("Server")


@routes.get("/metrics", "public", media=["text/plain"])
async def get_metrics(call: Call) -> Response:
    """Read this node's metrics, in the Prometheus text format."""
    return Response(metrics.exposition(), media_type="text/plain; version=0.0.4; charset=utf-8")
