"""What a finished Hungarian game takes in a server's database, and what its review adds.

python benchmarks/storage/disk.py [--games 12] [--reviews 4] [--postgres]

It starts its own server on loopback, and stops by itself. The games are played over sockets, by
four people each. The reviewed ones are a `casual` player's, so they leave as many drills as usual.
"""

from __future__ import annotations

import argparse
import asyncio
import sys
import uuid
from pathlib import Path

import uvloop

sys.path += [str(Path(__file__).parents[2] / folder) for folder in ("benchmarks", "tools")]
from costly_requests import Api
from load import random_record, running_server
from sizing import LONGEST_SECONDS, disk_bytes, leave, open_tables, warm_up
from worst_cases import as_sent_by_a_device


async def play(port: int, location: str, numbers: range) -> float:
    before = await disk_bytes(location)
    tables = await open_tables(port, numbers, None)
    await asyncio.gather(*(table.finish() for table in tables))
    leave(tables)
    return (await disk_bytes(location) - before) / len(numbers)


async def review(port: int, location: str, count: int) -> float:
    await warm_up(port)
    api, ids = Api(port), []
    api.cookie = uuid.uuid4().hex
    for seed in range(count):
        game = as_sent_by_a_device(random_record(seed))
        ids.append(api.ask("PUT", f"/api/player/finished-tables/local{seed}", game)["id"])
    before = await disk_bytes(location)
    for each in ids:
        while not api.ask("GET", f"/api/reviews/{each}")["is_done"]:
            pass
    return (await disk_bytes(location) - before) / count


async def measure(port: int, location: str, options: argparse.Namespace) -> None:
    game = await play(port, location, range(options.games))
    print(f"A finished game: {game / 1000:.1f} KB", flush=True)
    added = await review(port, location, options.reviews)
    print(f"With one person's review and drills: {(game + added) / 1000:.1f} KB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--reviews", type=int, default=4)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    locations: list[str] = []
    with running_server(options.postgres, fill=locations.append) as (_, port):
        uvloop.run(asyncio.wait_for(measure(port, locations[0], options), LONGEST_SECONDS))


if __name__ == "__main__":
    main()
