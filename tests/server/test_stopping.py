"""SIGTERM ends the server cleanly, within the 10 seconds that Docker and systemd give it."""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx2
import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from support.api import Seat, eventually
from support.server import Server

pytestmark = pytest.mark.slow

GRACE_SECONDS = 10
SERVICE_RESTART = 1012
NEVER_CLOSING = """
import asyncio
from barbu import cli
from barbu.server import running, services
running.STOP_SECONDS = 0.5
services.Services.close = lambda self: asyncio.Event().wait()
cli.main()
"""


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_it_stops_with_a_game_an_unfinished_request_and_the_compiler_under_way(database, tmp_path):
    uncompiled = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    with (
        Server(database, env=uncompiled, stderr=subprocess.PIPE) as server,
        httpx2.Client(base_url=server.url) as client,
        socket.create_connection(("127.0.0.1", server.port)) as download,
    ):
        seat = Seat(client)
        state = seat.play_until(lambda state: len(state["hand"]) == 6)
        download.sendall(b"GET /site.json HTTP/1.1\r\nHost: localhost\r\n\r\n")
        process = psutil.Process(server.process.pid)
        eventually(lambda: any("wasm" in " ".join(each.cmdline()) for each in process.children()))
        compilers = process.children()
        with connect(f"ws://127.0.0.1:{server.port}{seat.path}/live") as live:
            live.recv(GRACE_SECONDS)
            server.process.terminate()
            assert server.process.wait(GRACE_SECONDS) == 0
            with suppress(ConnectionClosed):
                list(live)
            assert live.close_code == SERVICE_RESTART
        log = server.process.stderr.read()
        assert log.endswith("Barbu has stopped\n"), log
        eventually(lambda: all(map(is_gone, compilers)), 3)
        assert not Path(f"{database}-wal").exists()
        server.kill()
        server.start()
        assert seat.state() == state
        server.process.terminate()
        assert server.process.wait(GRACE_SECONDS) == 0


def test_it_stops_even_if_a_part_of_it_never_does_and_says_so(database):
    with Server(database, (sys.executable, "-c", NEVER_CLOSING), stderr=subprocess.PIPE) as server:
        server.process.terminate()
        assert server.process.wait(GRACE_SECONDS) == 1
        assert "Stopping without the work that is still unfinished" in server.process.stderr.read()
