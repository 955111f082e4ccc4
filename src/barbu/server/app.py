"""Puts the app together."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from barbu.server.coaching.reviewer import Reviewer
from barbu.server.errors import install_error_handlers
from barbu.server.guards import Guards
from barbu.server.limits import Meters
from barbu.server.options import Options
from barbu.server.pads.desk import Desk
from barbu.server.routes import (
    coach,
    company,
    contests,
    device,
    house_rules,
    live,
    pads,
    rules,
    seats,
    server,
    tables,
)
from barbu.server.routes.common import Context
from barbu.server.routes.pages import install_pages
from barbu.server.storage.database import open_database
from barbu.server.storage.health import Health
from barbu.server.tables.attendance import Register
from barbu.server.tables.lobby import Lobby
from barbu.server.upkeep import Upkeep


def create_app(location: str, options: Options | None = None) -> FastAPI:
    options = options or Options()
    database = open_database(location)
    lobby, meters = Lobby(database, options), Meters(options.limits)
    register, desk, health = Register(lobby), Desk(database), Health(database)
    reviewer = Reviewer(database, lobby.bots, options.limits.review_queue)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        upkeep = Upkeep(lobby, register, desk, meters, health)
        yield
        upkeep.stop()
        health.close()
        reviewer.close()
        lobby.close()
        await register.close()
        database.close()

    # FastAPI's documentation pages load their scripts from another host.
    app = FastAPI(
        title="Barbu", version=version("barbu"), lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.context = Context(options, database, meters, lobby, register, desk, reviewer, health)
    for module in (tables, live, seats, company, pads, coach, contests, device, rules, server):
        app.include_router(module.router)
    app.include_router(house_rules.router)
    install_pages(app)
    install_error_handlers(app)
    app.add_middleware(GZipMiddleware, minimum_size=4096, compresslevel=6)
    app.add_middleware(Guards, meters=meters)
    return app
