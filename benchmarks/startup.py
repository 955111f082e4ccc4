"""How long a warm start takes, the memory it needs, what a first visit downloads, and how soon
the strong bots are ready.

python benchmarks/startup.py [--json]
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tools"))
from chromium import launch_options

STARTS = 7


@contextmanager
def server(database: Path) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "barbu", "--no-browser", "--port", "0", "--db", str(database)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            address = next(word for word in process.stdout.readline().split() if "://" in word)
            urllib.request.urlopen(address).read()
            yield address, psutil.Process(process.pid)
        finally:
            process.terminate()


def first_visit(address: str) -> dict[str, int]:
    """Kilobytes on the wire, headers included, with an empty cache."""
    sizes: list[int] = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options()).new_page(locale="hu")
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.on("Network.loadingFinished", lambda end: sizes.append(end["encodedDataLength"]))
        page.goto(address, wait_until="networkidle")
        home = sum(sizes)
        page.click(".start")
        page.wait_for_selector(".hand button")
        page.wait_for_timeout(1000)
        return {"home_page_kb": round(home / 1000), "up_to_first_hand_kb": round(sum(sizes) / 1000)}


def strong_bots(database: Path) -> dict[str, float]:
    """From the first request until they are ready: with an empty cache, then a full one."""
    figures: dict[str, float] = {}
    for state in ("cold", "warm"):
        with server(database) as (address, process):
            start, most = time.perf_counter(), 0
            while json.load(urllib.request.urlopen(f"{address}api/bots"))["status"] == "warming":
                with suppress(psutil.NoSuchProcess):
                    family = [process, *process.children()]
                    most = max(most, sum(each.memory_info().rss for each in family))
                time.sleep(0.05)
            figures[f"bots_{state}_seconds"] = round(time.perf_counter() - start, 1)
            figures[f"bots_{state}_peak_mb"] = round(max(most, process.memory_info().rss) / 1e6)
    return figures


def main() -> None:
    seconds, megabytes = [], []
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "barbu.sqlite")
        os.environ["NUMBA_CACHE_DIR"] = folder
        bots = strong_bots(database)
        with server(database) as (address, _):
            transfer = first_visit(address)
        for _ in range(STARTS):
            start = time.perf_counter()
            with server(database) as (address, process):
                seconds.append(time.perf_counter() - start)
                megabytes.append(process.memory_info().rss / 1e6)
    figures = {
        "warm_start_seconds": round(statistics.median(seconds), 2),
        "memory_mb": round(max(megabytes)),
    }
    print(json.dumps(figures | transfer | bots, indent=None if "--json" in sys.argv else 2))


if __name__ == "__main__":
    main()
