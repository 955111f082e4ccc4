"""Many tables on one server process, over loopback. It starts its own server and stops by itself.

python benchmarks/load.py [--tables 50,500] [--seconds 30] [--bots LEVEL] [--postgres]
    [--http] [--review] [--idle SECONDS] [--against CHECKOUT] [--json]

Every person has a socket, and every table an address of its own, under the default limits. Each
table's people make a move every two seconds. With --bots, one person sits with three bots, which
answer at once, and moves every eight seconds, so that a table still averages about the same.
Moves go over the socket, as the app sends them; or as requests, with --http.
With --against, the server of another checkout gets the same load at the same time, so that
both meet the same noise, and this one's figures are also given as ratios to its.
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import orjson
import psutil
import uvloop
from websockets.asyncio.client import ClientConnection

import barbu
from barbu.bots.match import play_out, seat_bots
from barbu.server.listening import allow_many_sockets
from loopback import Client, messages_of, open_socket

sys.path.append(str(Path(__file__).parents[1] / "tools"))
from postgres import Cluster

RULES = "hungarian"
SEATS = 4
SECONDS_A_MOVE = 2
OPENED_AT_ONCE = 20
GRACE_SECONDS = 30  # for a table to open, and for the last moves to arrive


class LoadedTable:
    def __init__(self, port: int, number: int, bots: str | None, by_socket: bool) -> None:
        self.client = Client(port, f"127.1.{number // 250}.{number % 250 + 1}")
        self.bots = bots
        self.by_socket = by_socket
        self.lots = random.Random(number)
        self.tokens: list[str] = []
        self.states: list[dict[str, Any]] = []
        self.changed = asyncio.Event()
        self.sockets: list[asyncio.Task[None]] = []
        self.connections: dict[int, ClientConnection] = {}
        self.latencies: list[float] = []
        self.bot_waits: list[float] = []
        self.acknowledged = self.refused = self.gaps = 0

    async def open(self) -> None:
        seats = ["me", *[self.bots or "open"] * (SEATS - 1)]
        opened = await self.client.ask("POST", "/api/tables", {"rules": RULES, "seats": seats})
        self.path, self.tokens = f"/api/tables/{opened['id']}", [opened["token"]]
        for seat in range(1, 1 if self.bots else SEATS):
            seated = await self.client.ask("POST", f"{self.path}/seats", {"name": f"P{seat}"})
            self.tokens.append(seated["token"])
        self.states = [{"seq": -1} for _ in self.tokens]
        self.sockets = [asyncio.create_task(self._watch(n)) for n in range(len(self.tokens))]
        await self._all_see(0)
        # Some way into a deal, so that the tables are not all at the same point of one.
        for _ in range(self.lots.randrange(2 if self.bots else 8)):
            await self._move()
        self.latencies.clear()
        self.bot_waits.clear()

    async def play(self, start: float, end: float) -> None:
        pace = SECONDS_A_MOVE * SEATS / len(self.tokens)
        due = start + self.lots.uniform(0, pace)
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            # From when it was due, so that a server that falls behind is charged for it.
            await self._move(None if self.bots else due)
            due += pace

    async def finish(self) -> None:
        """Plays to the end of the game, as fast as the server answers."""
        while not self.states[0]["is_over"]:
            if any(state["legal_moves"] for state in self.states):
                await self._move()
            else:
                await self._change()

    async def is_whole(self) -> bool:
        stored = await self.client.ask("GET", self.path)
        return not self.gaps and stored["seq"] >= self.acknowledged

    async def _move(self, due: float | None = None) -> None:
        seat = await self._turn()
        state, began = self.states[seat], due or time.monotonic()
        move = {"seq": state["seq"], "move": self.lots.choice(state["legal_moves"])}
        if not await self._is_accepted(seat, move):
            return
        self.acknowledged = state["seq"] + 1
        await self._all_see(self.acknowledged)
        self.latencies.append(time.monotonic() - began)
        if self.bots:
            while not (self.states[0]["legal_moves"] or self.states[0]["is_over"]):
                await self._change()
            self.bot_waits.append(time.monotonic() - began)

    async def _is_accepted(self, seat: int, move: dict[str, Any]) -> bool:
        refused = self.refused
        if self.by_socket:
            await self.connections[seat].send(orjson.dumps(move), text=True)
            while self.states[seat]["seq"] == move["seq"] and self.refused == refused:
                await self._change()
        else:
            try:
                await self.client.ask("POST", f"{self.path}/moves", move, self.tokens[seat])
            except OSError:
                self.refused += 1
        return self.refused == refused

    async def _turn(self) -> int:
        while not (seats := [n for n, state in enumerate(self.states) if state["legal_moves"]]):
            await self._change()
        return seats[0]

    async def _all_see(self, seq: int) -> None:
        while any(state["seq"] < seq for state in self.states):
            await self._change()

    async def _change(self) -> None:
        self.changed.clear()
        await self.changed.wait()

    async def _watch(self, seat: int) -> None:
        path = f"{self.path}/live?company=true&moves=true"  # 0.1.0 needs `moves`, for --against
        async with open_socket(self.client, path, self.tokens[seat]) as self.connections[seat]:
            async for message in messages_of(self.connections[seat]):
                self.refused += message["type"] == "refused"
                if "state" in message:
                    is_next = message["seq"] == self.states[seat]["seq"] + 1
                    self.gaps += not is_next and message["type"] != "state"
                    self.states[seat] = message["state"]
                self.changed.set()


@contextmanager
def running_server(
    postgres: bool, checkout: Path | None = None, fill: Callable[[str], None] = lambda _: None
) -> Iterator[tuple[psutil.Process, int]]:
    with ExitStack() as stack:
        location = f"{stack.enter_context(tempfile.TemporaryDirectory())}/barbu.sqlite"
        if postgres:
            location = stack.enter_context(Cluster(syncs=True)).new_database()
        fill(location)
        command = [sys.executable, "-m", "barbu", "--no-browser", "--port", "0", "--db", location]
        command += ["--no-spare-reviews"]
        env = os.environ | {"BARBU_LOG_LEVEL": "warning"}
        env |= {"PYTHONPATH": str(checkout / "src")} if checkout else {}
        server = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env)
        )
        stack.callback(server.kill)
        assert server.stdout
        port = re.search(r":(\d+)/", server.stdout.readline())
        assert port
        yield psutil.Process(server.pid), int(port[1])


def random_record(seed: int) -> dict[str, Any]:
    bots = seat_bots(["casual"] * SEATS, seed)
    return play_out(barbu.Game.new(RULES, SEATS, seed), bots).to_record()


async def keep_reviewing(port: int, records: list[dict[str, Any]], reviewed: list[None]) -> None:
    client = Client(port, "127.0.0.1")
    for record in records:
        path = f"/api/reviews/{(await client.ask('POST', '/api/reviews', record))['id']}"
        while not (await client.ask("GET", path))["is_done"]:
            reviewed.append(None)


async def measure(
    server: psutil.Process,
    port: int,
    count: int,
    options: argparse.Namespace,
    ready: asyncio.Barrier,
) -> dict[str, Any]:
    control = Client(port, "127.0.0.1")
    games = [random_record(seed) for seed in range(10 if options.review else 0)]
    while (options.bots or options.review) and (await control.ask("GET", "/api/bots"))[
        "status"
    ] == "warming":
        await asyncio.sleep(0.2)
    by_socket = not options.http
    tables = [LoadedTable(port, number, options.bots, by_socket) for number in range(count)]
    for first in range(0, count, OPENED_AT_ONCE):
        async with asyncio.timeout(GRACE_SECONDS):  # as past the limit on sockets
            await asyncio.gather(*(each.open() for each in tables[first : first + OPENED_AT_ONCE]))
    sockets = (await control.ask("GET", "/api/server"))["sockets"]
    # This process's pauses are not a server's, so it collects nothing while any server is timed.
    await ready.wait()
    gc.collect()
    gc.disable()
    await ready.wait()

    seqs, cpu = sum(table.states[0]["seq"] for table in tables), sum(server.cpu_times()[:2])
    reviewed: list[None] = []
    reviewer = asyncio.create_task(keep_reviewing(port, games, reviewed))
    start = time.monotonic()
    playing = asyncio.gather(*(table.play(start, start + options.seconds) for table in tables))
    with suppress(TimeoutError):
        await asyncio.wait_for(playing, options.seconds + GRACE_SECONDS)
    cpu, seconds = sum(server.cpu_times()[:2]) - cpu, time.monotonic() - start
    moves = sum(table.states[0]["seq"] for table in tables) - seqs
    await ready.wait()
    gc.enable()
    reviewer.cancel()

    figures = {
        "tables": count,
        "sockets": sockets,
        "moves_per_second": moves / seconds,
        **percentiles("ms", [each for table in tables for each in table.latencies]),
        **percentiles("ms_to_next_turn", [each for table in tables for each in table.bot_waits]),
        "refused": sum(table.refused for table in tables),
        "tables_with_losses": sum([not await table.is_whole() for table in tables]),
        "cpu_ms_per_move": 1000 * cpu / moves,
        **({"deals_reviewed": len(reviewed)} if options.review else {}),
        "megabytes": server.memory_info().rss / 1e6,
    }
    for task in (task for table in tables for task in table.sockets):
        task.cancel()
    if options.idle:
        await asyncio.sleep(options.idle)
        figures["tables_left_in_memory"] = (await control.ask("GET", "/api/server"))["tables"]
    return figures


def percentiles(name: str, seconds: list[float]) -> dict[str, float]:
    if len(seconds) < 2:
        return {}
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return {f"p50_{name}": 1000 * cuts[49], f"p99_{name}": 1000 * cuts[98]}


def run(count: int, options: argparse.Namespace) -> dict[str, Any]:
    checkouts = [None, options.against] if options.against else [None]

    async def at_once(servers: list[tuple[psutil.Process, int]]) -> list[dict[str, Any]]:
        ready = asyncio.Barrier(len(servers))
        return await asyncio.gather(*(measure(*each, count, options, ready) for each in servers))

    with ExitStack() as stack:
        servers = [stack.enter_context(running_server(options.postgres, c)) for c in checkouts]
        own, *others = uvloop.run(at_once(servers))
    compared = ("cpu_ms_per_move", "p99_ms", "megabytes")
    return own | {f"{name}_ratio": own[name] / each[name] for each in others for name in compared}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", default="50,500", help="a run for each number")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--bots", metavar="LEVEL")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--http", action="store_true", help="send moves as requests")
    parser.add_argument("--review", action="store_true", help="while games are being reviewed")
    parser.add_argument("--idle", type=float, default=0, help="seconds to wait once all have left")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="with its app built")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    allow_many_sockets()
    runs = []
    for count in map(int, options.tables.split(",")):
        runs.append(run(count, options))
        runs[-1]["cpu_against_first_run"] = runs[-1]["cpu_ms_per_move"] / runs[0]["cpu_ms_per_move"]
        if not options.json:
            print(
                ", ".join(f"{name} {round(value, 2)}" for name, value in runs[-1].items()),
                flush=True,
            )
    if options.json:
        print(json.dumps(runs, indent=2))


if __name__ == "__main__":
    main()
