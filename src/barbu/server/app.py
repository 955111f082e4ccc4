"""Puts the app together."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from barbu.server.database import open_database
from barbu.server.errors import install_error_handlers
from barbu.server.guards import Guards
from barbu.server.lobby import Lobby
from barbu.server.routes import device, live, rules, tables
from barbu.server.routes.pages import install_pages
from barbu.server.store import Store


def create_app(database: str) -> FastAPI:
    lobby = Lobby(Store(open_database(database)))

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        lobby.close()

    # FastAPI's documentation pages load their scripts from another host.
    app = FastAPI(
        title="Barbu", version=version("barbu"), lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.lobby = lobby

    @app.get("/api/health")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    for module in (tables, live, device, rules):
        app.include_router(module.router)
    install_pages(app)
    install_error_handlers(app)
    app.add_middleware(GZipMiddleware, minimum_size=4096, compresslevel=6)
    app.add_middleware(Guards)
    return app
