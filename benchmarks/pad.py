"""How long an entry takes to be checked, scored, stored and answered, over loopback.

python benchmarks/pad.py [--games 5] [--postgres]
"""

from __future__ import annotations

import argparse
import asyncio
import json
import time
from typing import Any

import barbu
from barbu.bots.match import play_out, seat_bots
from barbu.engine.deal import tally_of
from barbu.engine.layout import Layout
from barbu.rules.loading import PRESET_IDS
from load import percentiles, running_server
from loopback import Client


def entry_of(deal: barbu.Deal) -> dict[str, Any]:
    entry = {"contract": deal.contract, "declarer": deal.declarer, "doubles": deal.terms.doubles}
    if isinstance(deal.phase, Layout):
        return entry | {"order": deal.phase.out}
    taken = [{each.item: each.number for each in own} for own in tally_of(deal).taken]
    items = deal.terms.setup.values[deal.contract or ""].items
    return entry | {"counts": {item.name: [own.get(item, 0) for own in taken] for item in items}}


async def measure(port: int, games: int) -> dict[str, float]:
    client, seconds = Client(port, "127.0.0.1"), []
    for rules in PRESET_IDS:
        for seed in range(games):
            game = play_out(barbu.Game.new(rules, 4, seed), seat_bots(["random"] * 4, seed))
            pad = await client.ask("POST", "/api/pads", {"rules": rules, "players": game.players})
            for n, entry in enumerate(map(entry_of, game.finished_deals)):
                began = time.perf_counter()
                path = f"/api/pads/{pad['id']}/deals/{n}"
                state = await client.ask("PUT", path, entry | {"rev": n}, pad["token"])
                seconds.append(time.perf_counter() - began)
            assert tuple(state["totals"]) == game.totals
    return {"entries": len(seconds), **percentiles("ms", seconds), "most_ms": 1000 * max(seconds)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5, help="of each preset")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with running_server(options.postgres) as (_, port):
        print(json.dumps(asyncio.run(measure(port, options.games)), indent=2))


if __name__ == "__main__":
    main()
