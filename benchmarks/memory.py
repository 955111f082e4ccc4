"""A server's memory as tables come and go. It starts its own server and stops by itself.

python benchmarks/memory.py [--tables 7500] [--steps 10] [--json]

Each table is opened with three bots, followed on a socket for one move, and left. So that the run
is short, the server lets a table go half a second after its last reader, not a minute.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import re
import subprocess
import sys
import tempfile

import psutil

from loopback import Client, follow

AT_ONCE = 10
HASTY_SERVER = """
from functools import partial
from barbu.cli import main
from barbu.server import options
options.Options = partial(options.Options, round_seconds=0.25, idle_seconds=0.5)
main()
"""


async def visit(client: Client) -> None:
    seats = ["me", *["random"] * 3]
    opened = await client.ask("POST", "/api/tables", {"rules": "dujardin", "seats": seats})
    path, token = f"/api/tables/{opened['id']}", opened["token"]
    async for message in follow(client, f"{path}/live", token):
        if moves := message["state"]["legal_moves"]:
            await client.ask(
                "POST", f"{path}/moves", {"seq": message["seq"], "move": moves[0]}, token
            )
            return


async def measure(server: psutil.Process, port: int, tables: int, steps: int) -> dict[int, float]:
    """Megabytes, by the number of tables that have come and gone."""
    clients = [Client(port, "127.0.0.1") for _ in range(AT_ONCE)]
    megabytes, rounds = {0: server.memory_info().rss / 1e6}, max(tables // steps // AT_ONCE, 1)
    for step in range(1, steps + 1):
        for _ in range(rounds):
            await asyncio.wait_for(asyncio.gather(*map(visit, clients)), 60)
        megabytes[step * rounds * AT_ONCE] = server.memory_info().rss / 1e6
    return megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=7500)
    parser.add_argument("--steps", type=int, default=10, help="how often memory is read")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--no-browser", "--port", "0", "--db", f"{folder}/barbu.sqlite"]
        flags += ["--limit", f"new_games_per_hour={options.tables}"]
        command = [sys.executable, "-c", HASTY_SERVER, "serve", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                port = re.search(r":(\d+)/", server.stdout.readline())
                assert port
                process = psutil.Process(server.pid)
                figures = asyncio.run(measure(process, int(port[1]), options.tables, options.steps))
            finally:
                server.kill()
    if options.json:
        print(json.dumps(figures, indent=2))
    else:
        for count, megabytes in figures.items():
            print(f"{count:>6} tables  {megabytes:4.0f} MB")


if __name__ == "__main__":
    main()
