"""The package as a stranger gets it: built from what git tracks, installed somewhere else."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx2

from support.api import Seat
from support.server import Server

ROOT = Path(__file__).parents[1]


def test_a_wheel_installed_outside_the_checkout_runs_the_same_app(tmp_path):
    def run(*command):
        subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, check=True)

    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    run("pip", "wheel", "--quiet", "--no-deps", next(tmp_path.glob("*.tar.gz")))
    run("venv", "--without-pip", "elsewhere")
    scripts = next(tmp_path.glob("elsewhere/*/activate")).parent
    install = ["install", "--quiet", "--no-compile", "--constraint", ROOT / "constraints.txt"]
    run(
        "pip",
        "--python",
        shutil.which("python", path=scripts),
        *install,
        next(tmp_path.glob("*.whl")),
    )

    command = [shutil.which("barbu", path=scripts)]
    with (
        Server(tmp_path / "barbu.sqlite", command, cwd=tmp_path) as server,
        httpx2.Client(base_url=server.url) as client,
    ):
        assets = re.findall(r'"(/assets/[^"]+)"', client.get("/").text)
        assert len(assets) == 5
        for path in [*assets, "/assets/courts/KH.svg", "/assets/courts/LICENSE.txt"]:
            assert client.get(path).status_code == 200
        assert sum(Seat(client).finish()["totals"]) == 0
