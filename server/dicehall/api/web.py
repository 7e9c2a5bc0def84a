"""Serves the web client's files, and the JavaScript SDK."""

import gzip
import hashlib
import io
import json
import mimetypes
import tarfile
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

import dicehall_web

ROOT = Path(dicehall_web.__file__).parent

POLICY = "; ".join(
    (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        # With no policy that makes HTML, the browser itself refuses to parse a string as that.
        "require-trusted-types-for 'script'",
        # The one policy that may be made gives only the address of the service worker.
        "trusted-types service-worker",
    )
)

HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    # The address of an unlisted match is its key.
    "Referrer-Policy": "no-referrer",
    # File names carry no version, so a browser must ask again, or mix two releases.
    "Cache-Control": "no-cache",
}

# Browsers refuse a module of any other type, and some systems' own tables have these wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/javascript", ".mjs")
mimetypes.add_type("application/manifest+json", ".webmanifest")


class _Files(StaticFiles):
    """A page asks for a hundred small files, so they come from memory, without a thread each."""

    def __init__(self, folder: Path) -> None:
        super().__init__(directory=folder)
        self._paths = _files_in(folder)

    async def get_response(self, path: str, scope: Scope) -> Response:
        if scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(405, headers={"Allow": "GET, HEAD"})
        try:
            content, etag = _current(self._paths[path])
        except (KeyError, OSError):
            response = await super().get_response(path, scope)
        else:
            kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
            response = Response(content, media_type=kind, headers={"ETag": etag})
            if self.is_not_modified(response.headers, Headers(scope=scope)):
                response = NotModifiedResponse(response.headers)
        response.headers.update(HEADERS)
        if path == "service-worker.js":
            response.headers["Service-Worker-Allowed"] = "../"  # all the hall's pages
        return response


@cache
def _files_in(folder: Path) -> dict[str, Path]:
    return {str(path.relative_to(folder)): path for path in folder.rglob("*") if path.is_file()}


def _current(path: Path) -> tuple[bytes, str]:
    """A file's content and its ETag. One that has been edited is read again."""
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=512)
def _read(path: Path, modified: int) -> tuple[bytes, str]:
    content = path.read_bytes()
    return content, f'"{hashlib.sha256(content).hexdigest()[:32]}"'


@cache
def _sdk_package() -> bytes:
    """The SDK as an archive that `npm install` takes."""
    manifest = {
        "name": "dicehall",
        "version": version("dicehall"),
        "description": "The JavaScript SDK for Dicehall",
        "license": "MIT",
        "type": "module",
        "exports": "./dicehall.mjs",
    }
    files = {path.name: path.read_bytes() for path in sorted((ROOT / "sdk").glob("*.m[jt]s"))}
    files["package.json"] = json.dumps(manifest, indent=2).encode()
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    # No time stamp: npm's lock files pin the archive's hash, which a restart must not change.
    return gzip.compress(packed.getvalue(), mtime=0)


async def _serve_sdk_package(request: Request) -> Response:
    return Response(_sdk_package(), media_type="application/gzip", headers=HEADERS)


def routes() -> list[BaseRoute]:
    return [
        Route("/sdk/dicehall.tgz", _serve_sdk_package),
        Mount("/sdk", _Files(ROOT / "sdk")),
        Mount("/static", _Files(ROOT / "static")),
    ]
