"""Calls any route by its use case's name, and makes up whatever it needs and is not given."""

import http.client
import inspect
import json
import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from barbu import features
from barbu.server import app  # noqa: F401 (it declares the server's own routes)
from barbu.service.use_case import USE_CASES

features.load(features.FEATURES)

ROUTES = {name: case for name, case in USE_CASES.items() if case.route}
SECONDS = 60  # after which a reply is never coming
_BY_TYPE = {"string": "madeup", "integer": 0, "number": 0, "boolean": False, "null": None}


class Call(NamedTuple):
    name: str
    values: dict  # each goes to the path, the query or the body
    token: str | None = None
    cookie: str | None = None

    def __str__(self):
        return f"{self.name} {self.values} by {self.token or ''} {self.cookie or ''}"

    @property
    def headers(self):
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return bearer | ({"Cookie": f"barbu_device={self.cookie}"} if self.cookie else {})


class Reply(NamedTuple):
    status: int
    data: object

    def __str__(self):
        return f"{self.status} {self.data}"[:400]

    @property
    def is_success(self):
        return self.status < 300


class Caller:
    def __init__(self, port):
        described = _request(port, "GET", "/openapi.json", {}).data
        self._paths, self._schemas = described["paths"], described["components"]["schemas"]

    def send(self, port, call):
        method, path = ROUTES[call.name].route.split()
        if method == "SOCKET":
            with self.socket(port, call) as socket:
                first = json.loads(socket.recv(SECONDS))
                if first["type"] != "error":
                    return Reply(200, first)
                with suppress(ConnectionClosed):
                    socket.recv(SECONDS)
                return Reply(socket.close_code - 4000, first)
        operation = self._paths[f"/api{path}"][method.lower()]
        own = inspect.signature(ROUTES[call.name].run).parameters
        needed = (each for each in operation.get("parameters", ()) if each["required"])
        values = {each["name"]: self._made_up(each["schema"]) for each in needed} | call.values
        query = {k: v for k, v in values.items() if k in own and f"{{{k}}}" not in path}
        body = None
        if "body" in own:
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            known = self._resolved(schema).get("properties", ())
            body = self._made_up(schema) | {k: v for k, v in call.values.items() if k in known}
        address = f"/api{path.format(**values)}?{urlencode(query)}"
        return _request(port, method, address, call.headers, body)

    def socket(self, port, call):
        path = re.sub(r"{(\w+)}", lambda key: call.values[key[1]], ROUTES[call.name].route[7:])
        return connect(
            f"ws://127.0.0.1:{port}/api{path}",
            additional_headers=call.headers,
            proxy=None,
            max_queue=None,
            ping_interval=None,
            open_timeout=SECONDS,
        )

    def _resolved(self, schema):
        name = schema.get("$ref", "").rpartition("/")[2]
        return self._resolved(self._schemas[name]) if name else schema

    def _made_up(self, schema):
        """Gives the least that the schema accepts."""
        schema = self._resolved(schema)
        if choices := schema.get("anyOf"):
            return self._made_up(choices[0])
        if "enum" in schema or "const" in schema:
            return schema.get("enum", [schema.get("const")])[0]
        if schema.get("type") == "array":
            return [self._made_up(schema["items"]) for _ in range(schema.get("minItems", 0))]
        if schema.get("type") in _BY_TYPE:
            return int(schema["minimum"]) if "minimum" in schema else _BY_TYPE[schema["type"]]
        return {key: self._made_up(schema["properties"][key]) for key in schema.get("required", ())}


def _request(port, method, address, headers, body=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=SECONDS)
    try:
        content = None if body is None else json.dumps(body)
        connection.request(method, address, content, headers | {"Content-Type": "application/json"})
        reply = connection.getresponse()
        content, is_json = reply.read(), "json" in reply.getheader("Content-Type", "")
        return Reply(reply.status, json.loads(content) if is_json else content)
    finally:
        connection.close()
