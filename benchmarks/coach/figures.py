"""How long a player's own figures take to add up, when they have a great many games.

python benchmarks/coach/figures.py [--games 2000] [--rules dujardin]

Random bots play the games, which are then stored in SQLite.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import tempfile
import time
from contextlib import closing
from statistics import median

import barbu
from barbu.bots.match import play_out, seat_bots
from barbu.features.players.imports import finished_table
from barbu.features.progress.use_cases import read_figures
from barbu.features.tables.store import TableStore
from barbu.server.options import Options
from barbu.server.services import Services
from barbu.service.app import Caller
from barbu.service.people import newcomer

SEATS = [{"name": "Zoé"}, *({"name": name, "bot": "random"} for name in "ABC")]


async def store_games(caller: Caller, rules: str, count: int) -> None:
    for seed in range(count):
        game = play_out(barbu.Game.new(rules, len(SEATS), seed), seat_bots(["random"] * 4, seed))
        record = game.to_record()
        sent = {"rules": record["rules"], "room": {"seats": SEATS}, "log": record["deals"]}
        content = json.dumps(sent | {"played_at": seed}).encode()
        new = finished_table(caller, f"game{seed}", content)
        await caller.app[TableStore].create_table(new, None)


async def measure(caller: Caller, rules: str, count: int) -> None:
    async def read() -> tuple[float, float, int]:
        clock, cpu = time.perf_counter(), time.process_time()
        figures = await read_figures(caller, {"own": [], "others": []})
        return time.perf_counter() - clock, time.process_time() - cpu, figures["games"]

    await store_games(caller, rules, count)
    first = [await read()]
    while first[-1][2] < count:
        first.append(await read())
    print(
        f"The first time: {len(first)} requests, {sum(each[1] for each in first):.1f} s of CPU, "
        f"and {max(each[0] for each in first):.2f} s for the longest"
    )
    later = [await read() for _ in range(5)]
    print(f"Afterwards: {1000 * median(each[1] for each in later):.0f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--rules", default="dujardin")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        services = Services(f"{folder}/db", Options(spare_reviews=False))
        with closing(services.database):
            caller = Caller(services.app, newcomer("zoe"), cookie="zoe")
            asyncio.run(measure(caller, given.rules, given.games))


if __name__ == "__main__":
    main()
