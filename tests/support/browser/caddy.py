"""A real Caddy with deploy/Caddyfile, on loopback, signing for `localhost` by its own authority."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest

from support.api import eventually

CADDYFILE = Path(__file__).parents[3] / "deploy" / "Caddyfile"
# It listens on one port of loopback, and contacts nobody. The file itself installs no trust.
ALONE = """
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    ocsp_stapling off
    servers {
        protocols h1 h2
    }
"""


class Caddy:
    def __init__(self, folder):
        if not (program := shutil.which("caddy")):
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("NO CADDY IS INSTALLED, so the test of the deployment cannot run")
        self._program, self._folder = program, folder
        self.log = folder / "caddy.log"
        # The port is held until Caddy starts, since the servers must first be told its address.
        self._held = socket.create_server(("127.0.0.1", 0))
        self.url = f"https://localhost:{self._held.getsockname()[1]}"
        self._process = None

    def start(self, ports):
        environment = {
            "HOME": str(self._folder),
            "XDG_DATA_HOME": str(self._folder),
            "CADDY_GLOBAL_OPTIONS": ALONE,
            "BARBU_DOMAIN": self.url.removeprefix("https://"),
            "BARBU_UPSTREAMS": " ".join(f"127.0.0.1:{port}" for port in ports),
        }
        self._held.close()
        with self.log.open("w") as log:
            self._process = subprocess.Popen(
                [self._program, "run", "--config", CADDYFILE], env=environment, stderr=log
            )
        eventually(self._answers, 30)

    def client(self):
        """Makes a client that trusts Caddy's authority, and no other."""
        root = self._folder / "caddy/pki/authorities/local/root.crt"
        trust = ssl.create_default_context(cafile=root)
        return httpx2.Client(base_url=self.url, verify=trust, trust_env=False, timeout=30)

    def _answers(self):
        assert self._process.poll() is None, self.log.read_text()
        with suppress(OSError, httpx2.TransportError), self.client() as client:
            return client.post("/").status_code
        return False

    def stop(self):
        self._held.close()
        if self._process:
            self._process.kill()
            self._process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()
