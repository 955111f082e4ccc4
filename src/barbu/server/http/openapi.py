"""The routes and their description. `python -m barbu.server.http.openapi` prints it."""

from __future__ import annotations

import json
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter
from starlette.types import Lifespan

from barbu.protocol.pads import PadEvent
from barbu.protocol.tables import TableEvent
from barbu.server.http import routes, server_routes

_DESCRIPTION = """\
Routes tagged `app` are the browser app's own, and may change. The WebSockets at
`/api/tables/{table_id}/live?seq=&company=` and `/api/pads/{pad_id}/live` send the schemas
`TableEvent` and `PadEvent`."""
_SOCKET_EVENTS: dict[str, Any] = {"TableEvent": TableEvent, "PadEvent": PadEvent}


class Api(FastAPI):
    def __init__(self, lifespan: Lifespan[FastAPI] | None = None) -> None:
        super().__init__(
            title="Barbu",
            version=version("barbu"),
            description=_DESCRIPTION,
            lifespan=lifespan,
            generate_unique_id_function=lambda route: route.name,
            separate_input_output_schemas=False,
            docs_url=None,  # these pages load their scripts from another host
            redoc_url=None,
        )
        self.include_router(routes.router)
        self.include_router(server_routes.router)

    def openapi(self) -> dict[str, Any]:
        """OpenAPI cannot describe a socket, but it can hold what one sends."""
        described = super().openapi()
        schemas = described["components"]["schemas"]
        for name, event in _SOCKET_EVENTS.items():
            if name not in schemas:
                schema = TypeAdapter(event).json_schema(ref_template="#/components/schemas/{model}")
                schemas |= schema.pop("$defs") | schemas | {name: schema}
        return described


if __name__ == "__main__":
    print(json.dumps(Api().openapi(), indent=1))
