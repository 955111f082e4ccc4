"""The server's CPU for what a player does with their games, at a usual size and ten times that.

python benchmarks/storage/waits.py [--games 10,100] [--against CHECKOUT]

The games are Hungarian ones. It starts its own servers on loopback, and stops by itself.
"""

from __future__ import annotations

import argparse
import sys
import uuid
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

sys.path += [str(Path(__file__).parents[2] / folder) for folder in ("benchmarks", "tools")]
from costly import NO_LIMITS, running_server
from costly_requests import Api
from load import random_record
from worst_cases import as_sent_by_a_device

DEALS = 24


def steps(api: Api, count: int) -> Iterator[tuple[str, Callable[[], object]]]:
    """Yields each step, which must be taken before the next is asked for."""
    get, game = partial(api.ask, "GET"), as_sent_by_a_device(random_record(1))
    api.cookie = owner = uuid.uuid4().hex

    def checked(method: str, path: str, body: object = None) -> None:
        assert api.request(method, path, body)().startswith("2")

    def add_up() -> None:
        while api.ask("POST", "/api/player/figures", {"own": [], "others": []})["uncounted"]:
            pass

    paths = [f"/api/player/finished-tables/local{number}" for number in range(count)]
    yield "Copying all from a device", lambda: [api.ask("PUT", path, game) for path in paths]
    table = api.reply["id"]
    yield "The list of games", partial(get, "/api/player/games?finished=true")
    yield "Opening one", partial(get, f"/api/tables/{table}")
    yield "Its record", partial(get, f"/api/tables/{table}/record")
    yield "Its review's page", partial(get, f"/api/reviews/{table}?wait=false")
    yield "A deal of that review", partial(get, f"/api/reviews/{table}/deals/{DEALS - 1}")
    yield "Results, the first time", add_up
    yield "Results, later", add_up
    yield "Exporting all", partial(get, "/api/player/export")
    exported = api.reply["games"]

    def import_all() -> None:
        for each in exported:
            api.ask("POST", "/api/player/imports", each)

    api.cookie = uuid.uuid4().hex
    yield "Importing all", import_all
    yield "Importing all again", import_all
    code = api.ask("POST", "/api/player/code", {"device": "One"})["code"]
    api.cookie, link = owner, {"code": code, "device": "Other"}
    yield "Linking two such players", partial(checked, "POST", "/api/player/devices", link)
    yield "Deleting them", partial(checked, "DELETE", "/api/player")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", default="10,100", help="a run for each number")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="in place of this one")
    options = parser.parse_args()
    seconds: dict[str, list[float]] = {}
    with running_server(NO_LIMITS, options.against) as (server, api):
        for count in map(int, options.games.split(",")):
            for name, step in steps(api, count):
                before = sum(server.cpu_times()[:2])
                step()
                seconds.setdefault(name, []).append(sum(server.cpu_times()[:2]) - before)
    for name, figures in seconds.items():
        print(f"{name:28}", *(f"{each:6.2f}" for each in figures))


if __name__ == "__main__":
    main()
