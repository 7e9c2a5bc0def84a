"""Serving under a path, such as `/dice`. A proxy may pass that part on, or take it off."""

from starlette.types import ASGIApp, Receive, Scope, Send


def without_prefix(application: ASGIApp, prefix: str) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        # The metrics stay at the node's own root, which a proxy for the prefix cannot reach.
        if f"{path}/".startswith(f"{prefix}/") and path != f"{prefix}/metrics":
            scope["path"] = path.removeprefix(prefix) or "/"
            scope["raw_path"] = scope["raw_path"].removeprefix(prefix.encode()) or b"/"
        await application(scope, receive, send)

    return serve if prefix else application
