"""The browser's pad writer, on a bad network and beside a second pen, against a real server."""

import json
import os
import subprocess
from pathlib import Path

from support.server import Server

WEB = Path(__file__).parents[3] / "web"
EVENINGS = int(os.environ.get("BARBU_PAD_EVENINGS", "24"))


def test_every_phone_ends_with_what_its_user_meant_or_a_clash_in_sight(database, tmp_path):
    script = tmp_path / "pads.mjs"
    options = {"entryPoints": ["test/model/pads.ts"], "outfile": str(script)}
    options |= {"bundle": True, "platform": "node", "format": "esm"}
    build = f"require('esbuild').buildSync({json.dumps(options)})"
    subprocess.run(["node", "--input-type=commonjs", "--eval", build], cwd=WEB, check=True)
    with Server(database) as server:
        command = ["node", script, server.url, "0", str(EVENINGS)]
        run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    counted = json.loads(run.stdout)
    assert counted["rows"] > 2 * EVENINGS
    assert min(counted["clashes"], counted["refusals"], counted["fix_clashes"]) > 3
