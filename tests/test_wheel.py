"""The package as a stranger gets it: built from what git tracks, installed somewhere else."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from email import message_from_bytes
from importlib.metadata import distribution, distributions
from pathlib import Path

import httpx2
import pytest
from packaging.requirements import Requirement

from support.api import Seat
from support.server import Server

ROOT = Path(__file__).parents[1]

SHIPPED = (
    "svg-cards",
    "@fontsource/bitter",
    "@fontsource/fraunces",
    "preact",
    "@noble/hashes",
    "comlink",
    "fflate",
)

# Each was installed, and failed; SQLAlchemy on Python 3.13.
TOO_OLD = {"fastapi": "0.123.6", "pydantic": "2.0.2", "sqlalchemy": "2.0.30"}


@pytest.mark.parametrize("name", TOO_OLD)
def test_versions_that_do_not_work_are_ruled_out(name):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    allowed = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    assert TOO_OLD[name] not in allowed[name]


def check_licences(path):
    """The metadata names, and holds the text of, the licence of all that the app is made of."""
    with zipfile.ZipFile(path) as wheel:
        (info,) = (name for name in wheel.namelist() if name.endswith(".dist-info/METADATA"))
        metadata = message_from_bytes(wheel.read(info))
        folder = info.replace("METADATA", "licenses")
        texts = [wheel.read(f"{folder}/{name}") for name in metadata.get_all("License-File")]
    assert (ROOT / "LICENSE").read_bytes() in texts
    named = {each.removesuffix("-only") for each in metadata["License-Expression"].split(" AND ")}
    for name in SHIPPED:
        package = ROOT / "web/node_modules" / name
        assert json.loads((package / "package.json").read_bytes())["license"] in named
        assert (package / "LICENSE").read_bytes() in texts


def lend_what_is_required(package, folder, extras=()):
    """Links in the checkout's copy of each dependency, and of no other package."""
    for needed in map(Requirement, package.requires or ()):
        marker = needed.marker
        if not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            found = distribution(needed.name)
            assert found.version in needed.specifier, needed
            for name in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
                if not (folder / name).exists():
                    (folder / name).symlink_to(found.locate_file(name))
            lend_what_is_required(found, folder, needed.extras)


def test_a_wheel_installed_outside_the_checkout_runs_the_same_app(tmp_path):
    def run(*command):
        subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, check=True)

    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    run("tarfile", "--extract", next(tmp_path.glob("*.tar.gz")), "unpacked")
    (source,) = (tmp_path / "unpacked").iterdir()
    assert not (source / "web/.cache").exists()
    # The checkout's own install has just packed it, which takes a quarter of a minute.
    shutil.copytree(ROOT / "web/.cache/packed", source / "web/.cache/packed")
    run("pip", "wheel", "--quiet", "--no-deps", source)
    check_licences(wheel := next(tmp_path.glob("*.whl")))
    run("venv", "--without-pip", "elsewhere")
    scripts = next(tmp_path.glob("elsewhere/*/activate")).parent
    packages = next(tmp_path.glob("elsewhere/**/site-packages"))
    python = shutil.which("python", path=scripts)
    run("pip", "--python", python, "install", "--quiet", "--no-deps", "--no-compile", wheel)
    lend_what_is_required(next(distributions(name="barbu", path=[str(packages)])), packages)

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

    # Without Numba, which spares compiling a kernel for this install.
    (packages / "numba").unlink()
    subprocess.run([*command, "site", "site"], cwd=tmp_path, check=True, capture_output=True)
    assert all(json.loads((tmp_path / "site/site.json").read_bytes())["archives"].values())
