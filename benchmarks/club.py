"""How long a large club's standings and a large night's draw take, over loopback.

python benchmarks/club.py [--members 200] [--games 10000] [--postgres]

The past games' results are made up and written straight into the database. The games that follow,
and the correction, go through pads.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import random
import time
from collections.abc import Awaitable
from contextlib import closing
from functools import partial
from typing import Any

import psutil
from sqlalchemy import insert, update

from barbu.features.clubs.model import holders
from barbu.features.clubs.model.club import Club
from barbu.features.clubs.model.results import Result, places_of
from barbu.features.clubs.sql import clubs
from barbu.features.clubs.sql.schema import club_games, seasons
from barbu.rules.loading import preset
from barbu.server.database.opening import open_database
from barbu.service.people import Actor, Member, new_person, newcomer
from barbu.service.sql.people import admit
from load import percentiles, running_server
from loopback import Client

CLUB, TOKEN = "benchmark", "organiser"
RULES = preset("dujardin")
ONE_DEAL = {"extends": "dujardin", "play": ["no_tricks"]}


def made_up(lots: random.Random, members: list[str], at: float) -> Result:
    points = {name: [lots.randrange(-80, 1, 10) for _ in range(4)] for name in RULES.play}
    totals = [sum(own) for own in zip(*points.values(), strict=True)]
    rules_name = dict(RULES.name.versions)
    return {
        "at": at,
        "members": lots.sample(members, 4),
        "totals": totals,
        "places": places_of(totals),
        "contracts": {name: {"deals": 1, "points": own} for name, own in points.items()},
        "names": {
            n: {"rules_name": rules_name, "name": RULES.contract(n).titles()} for n in points
        },
    }


def fill(ids: list[str], games: int, location: str) -> None:
    lots, now = random.Random(1), time.time()
    actors = [Actor(newcomer(), None, now) for _ in ids]
    people = [new_person() for _ in ids]
    members = [
        Member(each, f"Member {each}", True)._replace(person=person, player=actor.player)
        for each, person, actor in zip(ids, people, actors, strict=True)
    ]
    actors[0].give("token", people[0], TOKEN)
    alike = {"club_id": CLUB, "kind": "table", "rev": 0, "is_counted": True, "is_struck": False}
    results = (made_up(lots, ids, now - games + n) for n in range(games))
    rows = [
        alike
        | {"id": f"game{n}", "season": 1, "number": n, "result": result}
        | {"holders": [[holders.member(each)] for each in result["members"] if each]}
        | {"handovers": [], "created_at": result["at"], "played_at": result["at"]}
        for n, result in enumerate(results, 1)
    ]
    with closing(open_database(location)) as database, database.writing() as db:
        for actor in actors:
            admit(db, actor)
        clubs.create(db, Club(CLUB, "Benchmark", None, False, 0, members), now)
        db.execute(insert(club_games), rows)
        db.execute(update(seasons).values(games=games))


async def timed(work: Awaitable[Any]) -> float:
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def measure(
    server: psutil.Process, port: int, ids: list[str], games: int
) -> dict[str, float]:
    client, path = Client(port, "127.0.0.1"), f"/api/clubs/{CLUB}"
    standings = partial(client.ask, "GET", f"{path}/standings")

    async def play_a_game() -> None:
        body = {"rules": ONE_DEAL, "seats": [{"member": each} for each in ids[:4]]}
        pad = await client.ask("POST", f"{path}/pads", body, TOKEN)
        entry = {
            "contract": "no_tricks",
            "declarer": 0,
            "counts": {"no_tricks.trick": [0, 1, 3, 4]},
        }
        await client.ask("PUT", f"/api/pads/{pad['id']}/deals/0", entry, pad["token"])

    await standings()  # the first sums
    usual = [await timed(standings()) for _ in range(200)]
    await play_a_game()
    at_once = await timed(standings())
    await play_a_game()
    await asyncio.sleep(2)
    soon_after = await timed(standings())
    cpu = sum(server.cpu_times()[:2])
    await client.ask("PATCH", f"{path}/games/game1", {"is_struck": True}, TOKEN)
    corrected = await timed(standings())
    cpu = sum(server.cpu_times()[:2]) - cpu
    assert sum(line["games"] for line in (await standings())["standings"]) == 4 * (games + 1)
    night = {"rules": "dujardin", "members": ids[:60], "duplicate": True}
    return {
        **percentiles("ms", usual),
        "two_seconds_after_a_game_ms": 1000 * soon_after,
        "the_instant_after_a_game_ms": 1000 * at_once,
        "after_striking_the_first_game_ms": 1000 * corrected,
        "striking_it_cpu_ms": 1000 * cpu,
        "a_members_page_ms": 1000 * await timed(client.ask("GET", f"{path}/members/{ids[0]}")),
        "a_night_of_60_ms": 1000 * await timed(client.ask("POST", f"{path}/nights", night, TOKEN)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=200)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    ids = [f"member{n:08}" for n in range(options.members)]
    with running_server(options.postgres, fill=partial(fill, ids, options.games)) as served:
        print(json.dumps(asyncio.run(measure(*served, ids, options.games)), indent=2))


if __name__ == "__main__":
    main()
