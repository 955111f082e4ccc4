"""The costliest requests within the limits, against servers of its own on loopback.

python benchmarks/costly.py [--only WORD] [--fuzz SECONDS]

For each request, at half its size and in full: the server's CPU, and the longest that /api/health
took meanwhile. Every rule set is new to the server. It stops by itself, and fails on a miss.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import psutil

from costly_requests import GROUPS, HOST, Api, Case
from slow_inputs import fuzz

_HEALTH_SECONDS = 0.1
_BETWEEN_PINGS = 0.02
_RATES = ("requests_per_second", "new_games_per_hour", "messages_per_minute", "megabytes_per_day")
NO_LIMITS = ("--no-spare-reviews", *(f"--limit={name}=100000" for name in _RATES))


@contextmanager
def running_server(
    flags: Sequence[str], checkout: Path | None = None
) -> Iterator[tuple[psutil.Process, Api]]:
    """Starts the server of this checkout or another, and waits until its bots are ready."""
    source = {"PYTHONPATH": str(checkout.resolve() / "src")} if checkout else {}
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "barbu", "serve", "--no-browser", "--port", "0"]
        command += ["--db", f"{folder}/barbu.sqlite", *flags]
        env = os.environ | source
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
            try:
                assert server.stdout
                port = re.search(r":(\d+)/", server.stdout.readline())
                assert port
                api = Api(int(port[1]))
                while api.ask("GET", "/api/bots")["status"] == "warming":
                    time.sleep(0.2)
                yield psutil.Process(server.pid), api
            finally:
                server.kill()


@contextmanager
def pinging(port: int) -> Iterator[list[float]]:
    waits: list[float] = []
    is_over = threading.Event()

    def ping() -> None:
        connection = HTTPConnection(HOST, port, timeout=120)
        while not is_over.is_set():
            began = time.perf_counter()
            connection.request("GET", "/api/health")
            connection.getresponse().read()
            waits.append(time.perf_counter() - began)
            is_over.wait(_BETWEEN_PINGS)
        connection.close()

    thread = threading.Thread(target=ping)
    thread.start()
    try:
        yield waits
    finally:
        is_over.set()
        thread.join()


def measure(server: psutil.Process, api: Api, case: Case) -> tuple[float, float, str]:
    for _ in range(100):  # until what came before is over
        if server.cpu_percent(0.1) < 15:
            break
    with pinging(api.port) as waits:
        before = sum(server.cpu_times()[:2])
        outcome = case.send()
        cpu = sum(server.cpu_times()[:2]) - before
    return cpu, max(waits, default=0), outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help=f"among {', '.join(GROUPS)}")
    parser.add_argument("--fuzz", type=float, metavar="SECONDS", help="look for slow input instead")
    options = parser.parse_args()
    if options.fuzz:
        return not fuzz(options.fuzz)
    misses = 0
    print(f"{'':52} CPU s: half, full   health ms")
    for cases in [cases for name, cases in GROUPS.items() if options.only in name]:
        with running_server(NO_LIMITS) as (server, api):
            halves = {case.name: measure(server, api, case)[0] for case in cases(api, 0.5)}
            for case in cases(api, 1):
                cpu, wait, outcome = measure(server, api, case)
                is_missed = cpu > case.most_seconds or wait > _HEALTH_SECONDS
                misses += is_missed
                figures = f"{halves[case.name]:11.2f} {cpu:5.2f} {1000 * wait:11.0f}"
                print(f"{case.name:52} {figures}  {'MISS' * is_missed:4}  {outcome}", flush=True)
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
