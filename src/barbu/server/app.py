"""Puts the server together."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from barbu.server.http.guards import Guards
from barbu.server.http.openapi import Api
from barbu.server.http.pages import install_pages
from barbu.server.http.refusals import install_error_handlers
from barbu.server.options import Options
from barbu.server.services import Services
from barbu.server.upkeep.rounds import Upkeep
from barbu.server.watching.log import tell_of_stop


def create_app(location: str, options: Options | None = None) -> FastAPI:
    services = Services(location, options or Options())
    watching = ExitStack()

    @asynccontextmanager
    async def lifespan(api: FastAPI) -> AsyncIterator[None]:
        api.state.upkeep = upkeep = Upkeep(services)
        yield
        upkeep.stop()
        await services.close()
        watching.close()
        tell_of_stop()

    api = Api(lifespan)
    api.state.services = services
    install_pages(api)
    install_error_handlers(api)
    api.add_middleware(GZipMiddleware, minimum_size=4096, compresslevel=6)
    api.add_middleware(Guards, meters=services.meters, is_public=bool(services.options.address))
    if services.options.metrics:
        from barbu.server.metrics import Metrics, TimedRequests

        api.state.metrics = metrics = Metrics(services, *services.options.metrics)
        watching.callback(metrics.close)
        api.add_middleware(TimedRequests, metrics=metrics)
    return api
