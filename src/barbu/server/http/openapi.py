"""The routes and their description. `python -m barbu.server.http.openapi` prints it."""

from __future__ import annotations

import json
from functools import cache
from importlib.metadata import version
from types import NoneType
from typing import Any, get_type_hints

from fastapi import APIRouter, FastAPI
from pydantic import TypeAdapter
from starlette.routing import BaseRoute
from starlette.types import Lifespan

from barbu import features
from barbu.features.pads.protocol import PadEvent
from barbu.features.tables.protocol import TableEvent
from barbu.features.tables.use_cases.tables import make_move
from barbu.server import about, entry  # noqa: F401 - they declare use cases
from barbu.server.http.endpoints import add_route
from barbu.service.protocol import Refusal
from barbu.service.use_case import USE_CASES

_DESCRIPTION = """\
Routes tagged `app` are the browser app's own, and may change. The WebSockets at
`/api/tables/{table_id}/live?seq=&company=` and `/api/pads/{pad_id}/live` send the schemas
`TableEvent` and `PadEvent`."""
_BEARER = {"type": "http", "scheme": "bearer", "description": "A seat's or a pad's token."}
_SOCKET_EVENTS: dict[str, Any] = {"TableEvent": TableEvent, "PadEvent": PadEvent}


features.load(features.FEATURES)


class Api(FastAPI):
    def __init__(self, lifespan: Lifespan[FastAPI] | None = None) -> None:
        super().__init__(
            title="Barbu",
            version=version("barbu"),
            description=_DESCRIPTION,
            lifespan=lifespan,
            separate_input_output_schemas=False,
            docs_url=None,  # these pages load their scripts from another host
            redoc_url=None,
        )
        self.router.routes.extend(_routes())

    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            _add_replies(super().openapi())
        return super().openapi()


@cache
def _routes() -> list[BaseRoute]:
    """They are slow to build and hold no state, so the apps of one process share them."""
    router = APIRouter(generate_unique_id_function=lambda route: route.name)
    # Routes are tried one by one, so the commonest request comes first.
    for case in sorted(USE_CASES.values(), key=lambda case: case.run is not make_move):
        if case.route:
            add_route(router, case)
    return router.routes


def _add_replies(described: dict[str, Any]) -> None:
    """Describes each reply, and what the sockets send. FastAPI would do it at every start, which
    takes half a second."""
    replies = {
        name: case.file or get_type_hints(case.run, include_extras=True)["return"]
        for name, case in USE_CASES.items()
        if case.route and not case.route.startswith("SOCKET")
    }
    data = {
        n: kind for n, kind in replies.items() if kind is not NoneType and not isinstance(kind, str)
    }
    kinds = data | _SOCKET_EVENTS | {"Refusal": Refusal}
    schemas, shared = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter(kind)) for name, kind in kinds.items()],
        ref_template="#/components/schemas/{model}",
    )
    events = {name: schemas[name, "validation"] for name in _SOCKET_EVENTS}
    described["components"]["schemas"] |= shared["$defs"] | events
    described["components"]["securitySchemes"] = {"HTTPBearer": _BEARER}
    for operation in (each for path in described["paths"].values() for each in path.values()):
        name, responses = operation["operationId"], operation["responses"]
        success = responses[min(responses)]
        if name in data:
            success["content"] = {"application/json": {"schema": schemas[name, "validation"]}}
        elif isinstance(media_type := replies[name], str):
            success["content"] = {media_type: {"schema": {"type": "string"}}}


if __name__ == "__main__":
    print(json.dumps(Api().openapi(), indent=1))
