"""The memory, CPU and disk that a server needs for a family, a club and 10,000 players a day.

python benchmarks/sizing.py [--seconds 16] [--games 6] [--postgres]

It starts its own servers on loopback, and stops by itself. docs/host/sizing.md gives the method.
"""

from __future__ import annotations

import argparse
import asyncio
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import psutil
import uvloop
from sqlalchemy import func, select

from barbu.features.tables.sql.schema import IS_TO_PACK
from barbu.server.database.engines import engine_for
from barbu.server.listening import allow_many_sockets
from load import GRACE_SECONDS, OPENED_AT_ONCE, SEATS, SECONDS_A_MOVE, LoadedTable, running_server
from loopback import Client

BOTS = "strong"  # the app's default
LONGEST_SECONDS = 600  # for any one server
BUSIEST_HOUR = 0.15  # its share of a public server's day
_BYTES_IN_USE = {
    "sqlite": "SELECT (page_count - freelist_count) * page_size"
    " FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    "postgresql": "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables",
}


class Size(NamedTuple):
    """Its games a day, among four people and of one person with bots."""

    name: str
    among_people: float
    with_bots: float
    at_once: tuple[int, int] | None = None  # by default, those of the busiest hour


SIZES = (
    Size("family", 1, 4, at_once=(1, 2)),
    Size("club", 15, 40, at_once=(15, 10)),
    Size("10,000 players a day", 1250, 5000),
)


class Game(NamedTuple):
    """What one whole game costs."""

    moves: float
    disk_bytes: float
    memory_bytes: float


class Costs(NamedTuple):
    among_people: Game
    with_bots: Game
    review_seconds: float  # of CPU, for one person's game
    review_bytes: float


def cpu_seconds(server: psutil.Process) -> float:
    return sum(server.cpu_times()[:2])


async def disk_bytes(location: str) -> int:
    """Waits until the finished games are packed, and leaves out the space that is free again."""
    engine = engine_for(location)
    with engine.connect() as db:
        while db.scalar(select(func.count()).where(IS_TO_PACK)):
            db.rollback()
            await asyncio.sleep(0.5)
        db.rollback()
        if db.dialect.name == "postgresql":
            db.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM FULL")
        size = db.exec_driver_sql(_BYTES_IN_USE[db.dialect.name]).scalar()
    engine.dispose()
    return int(size or 0)


async def warm_up(port: int) -> None:
    control = Client(port, "127.0.0.1")
    while (await control.ask("GET", "/api/bots"))["status"] == "warming":
        await asyncio.sleep(0.2)


async def open_tables(port: int, numbers: range, bots: str | None) -> list[LoadedTable]:
    tables = [LoadedTable(port, number, bots, by_socket=True) for number in numbers]
    for first in range(0, len(tables), OPENED_AT_ONCE):
        async with asyncio.timeout(GRACE_SECONDS):
            await asyncio.gather(*(each.open() for each in tables[first : first + OPENED_AT_ONCE]))
    return tables


def leave(tables: Sequence[LoadedTable]) -> None:
    assert not any(table.refused for table in tables), "the server refused moves"
    for task in (task for table in tables for task in table.sockets):
        task.cancel()


async def whole_games(server: psutil.Process, port: int, location: str, count: int) -> Costs:
    await warm_up(port)
    tables: list[LoadedTable] = []
    games = []
    # The first batch only fills the server's caches, and the database's first pages.
    for bots, batch in ((BOTS, 2), (None, count), (BOTS, count)):
        disk = await disk_bytes(location)
        new = await open_tables(port, range(len(tables), len(tables) + batch), bots)
        memory = server.memory_info().rss
        await asyncio.gather(*(table.finish() for table in new))
        disk, memory = await disk_bytes(location) - disk, server.memory_info().rss - memory
        moves = mean(table.states[0]["seq"] for table in new)
        games.append(Game(moves, disk / batch, max(memory, 0) / batch))
        tables += new

    disk, cpu, reviewed = await disk_bytes(location), cpu_seconds(server), tables[-2:]
    for table in reviewed:
        path = table.path.replace("tables", "reviews") + "?seat=0"
        while not (await table.client.ask("GET", path, token=table.tokens[0]))["is_done"]:
            pass
    cpu, disk = cpu_seconds(server) - cpu, await disk_bytes(location) - disk
    leave(tables)
    return Costs(games[1], games[2], cpu / len(reviewed), disk / len(reviewed))


async def peak(
    server: psutil.Process, port: int, at_once: tuple[int, int], seconds: float
) -> tuple[float, int]:
    """Gives the cores in use, and the bytes of memory, with so many tables at play."""
    await warm_up(port)
    tables = await open_tables(port, range(at_once[0]), None)
    tables += await open_tables(port, range(at_once[0], sum(at_once)), BOTS)
    cpu, start = cpu_seconds(server), time.monotonic()
    await asyncio.gather(
        asyncio.sleep(seconds), *(table.play(start, start + seconds) for table in tables)
    )
    # By the time that the moves were due in, since a busy machine may take longer over them.
    figures = (cpu_seconds(server) - cpu) / seconds, server.memory_info().rss
    leave(tables)
    return figures


def back_up(location: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "barbu", "backup", f"{folder}/copy", "--db", location]
        copier, memory = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
        while not (ended := os.wait4(copier.pid, os.WNOHANG))[0]:
            memory = max(memory, copier.memory_info().rss)
            time.sleep(0.02)
        size, cpu = Path(folder, "copy").stat().st_size, ended[2].ru_utime + ended[2].ru_stime
    return f"A backup of {size / 1e6:.1f} MB: {cpu:.1f} s of CPU, {memory / 1e6:.0f} MB of memory"


def report(size: Size, costs: Costs, options: argparse.Namespace) -> str:
    games, a_day = (costs.among_people, costs.with_bots), (size.among_people, size.with_bots)
    people, alone = (
        math.ceil(count * BUSIEST_HOUR * game.moves * SECONDS_A_MOVE / 3600)
        for count, game in zip(a_day, games, strict=True)
    )
    at_once = size.at_once or (people, alone)
    with running_server(options.postgres) as (server, port):
        measuring = peak(server, port, at_once, options.seconds)
        cores, memory = uvloop.run(asyncio.wait_for(measuring, LONGEST_SECONDS))
    # The tables have only just begun, and on average are half way through.
    growth = sum(n * game.memory_bytes / 2 for n, game in zip(at_once, games, strict=True))
    disk = sum(n * game.disk_bytes for n, game in zip(a_day, games, strict=True))
    reviews = size.among_people * SEATS + size.with_bots
    return (
        f"{size.name}: {at_once[0]} + {at_once[1]} tables at once; "
        f"{memory / 1e6:.0f} MB and {growth / 1e6:.0f} MB as they go on; {cores:.1%} of a core; "
        f"{disk * 365 / 1e9:.2f} GB a year; reviews {reviews * costs.review_seconds / 60:.0f} min "
        f"of CPU a day and {reviews * costs.review_bytes / 1e6:.1f} MB a day"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=16, help="at each size's busiest")
    parser.add_argument("--games", type=int, default=6, help="whole games of each kind")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    allow_many_sockets()
    locations: list[str] = []
    with running_server(options.postgres, fill=locations.append) as (server, port):
        measuring = whole_games(server, port, locations[0], options.games)
        costs = uvloop.run(asyncio.wait_for(measuring, LONGEST_SECONDS))
        print(costs, back_up(locations[0]), sep="\n", flush=True)
    for size in SIZES:
        print(report(size, costs, options), flush=True)


if __name__ == "__main__":
    main()
