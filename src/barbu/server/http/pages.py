"""The browser app's own files."""

from __future__ import annotations

from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parent.with_name("static")

_SECTIONS = ("table", "rules", "house", "pad", "review", "daily", "challenge")
_APP_PATHS = ("/", *(f"/{name}{rest}" for name in _SECTIONS for rest in ("", "/{rest:path}")))

# Python's `mimetypes` believes the Windows registry, where a script may well be text/plain.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
}


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        is_hashed = path.endswith((".js", ".css", ".woff2"))
        lifetime = "public, max-age=31536000, immutable" if is_hashed else "public, max-age=86400"
        response.headers["Cache-Control"] = lifetime
        if "Content-Type" in response.headers:  # a 304 has none
            kind = _TYPES.get(Path(path).suffix, "application/octet-stream")
            response.headers["Content-Type"] = kind
        return response


def install_pages(app: FastAPI) -> None:
    async def page() -> FileResponse:
        headers = {"Cache-Control": "no-cache"}
        return FileResponse(STATIC / "index.html", headers=headers, media_type=_TYPES[".html"])

    for path in _APP_PATHS:
        app.add_api_route(path, page, methods=["GET", "HEAD"], include_in_schema=False)
    app.mount("/assets", _Assets(directory=STATIC / "assets", check_dir=False))
