"""A real `barbu serve` process on loopback."""

import re
import subprocess
import sys
from pathlib import Path

import httpx2

from support.store import write_empty_database

USUAL = (sys.executable, "-m", "barbu")

# Another loopback address stands for the Wi-Fi, so that no test opens a port to a real network.
WIFI = "127.0.0.2"
ON_WIFI = (
    sys.executable,
    "-c",
    f"from barbu import cli; from barbu.server import listening; "
    f"listening.own_ips = lambda: [{WIFI!r}]; cli.main()",
)


class Server:
    def __init__(self, database, command=USUAL, flags=(), **popen):
        """Any other command makes its own database, as a first start does."""
        if command == USUAL and "://" not in str(database) and not Path(database).exists():
            write_empty_database(Path(database))
        self.database = database
        self.port = 0
        self._command = command
        self._flags = flags
        self._popen = popen
        self.start()

    def start(self, command=None):
        """After the first time, on the same port again, and perhaps with another command."""
        self._command = command or self._command
        options = [
            "--no-browser",
            "--no-spare-reviews",
            "--port",
            str(self.port),
            "--db",
            str(self.database),
            *self._flags,
        ]
        self.process = subprocess.Popen(
            [*self._command, "serve", *options], stdout=subprocess.PIPE, text=True, **self._popen
        )
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())[1])
        self.url = f"http://127.0.0.1:{self.port}"
        assert httpx2.get(f"{self.url}/api/health", timeout=30).status_code == 200

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()
