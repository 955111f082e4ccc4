import os
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from barbu.bots.search import SearchBot
from barbu.bots.search.effort import EFFORTS
from barbu.kernel import cache, loading
from barbu.server.app import create_app
from support.api import ONE_DEAL, Seat, eventually


def run_python(script, **environment):
    command = [sys.executable, "-c", script]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_a_server_loads_no_numba_until_strong_bots_are_wanted(tmp_path):
    script = (
        "import sys; from barbu.server.app import create_app;"
        f"create_app({str(tmp_path / 'x.sqlite')!r}); print('numba' in sys.modules)"
    )
    assert run_python(script).stdout == "False\n"


def test_without_numba_the_library_says_what_is_missing():
    script = "import sys; sys.modules['numba'] = None; import barbu; barbu.bots.make('expert')"
    assert "BotError: the strong and expert bots need Numba" in run_python(script).stderr


@pytest.mark.parametrize(
    ("status", "levels"), [("ready", {1: "expert", 2: "strong"}), ("unavailable", {})]
)
def test_a_table_plays_the_kernels_bots_or_else_says_so(tmp_path, monkeypatch, status, levels):
    searched, choose = {}, SearchBot.choose

    def noting_the_effort(bot, view):
        move = choose(bot, view)
        searched[view.seat] = bot.effort
        return move

    monkeypatch.setattr(SearchBot, "choose", noting_the_effort)
    if status == "unavailable":
        monkeypatch.setattr(loading, "find_spec", lambda name: None)
    with TestClient(create_app(str(tmp_path / "x.sqlite"))) as client:
        eventually(lambda: client.get("/api/bots").json()["status"] == status, seconds=200)
        assert Seat(client, ONE_DEAL, ["me", "expert", "strong"]).finish()["bots"] == status
    assert searched == {seat: EFFORTS[level] for seat, level in levels.items()}


@pytest.mark.slow
def test_the_kernel_runs_where_nothing_can_be_cached():
    script = """
import numpy as np
from barbu.kernel import cache, structs, sampler

seats = np.array([(0, 1, 1)], structs.KNOWLEDGE_SEAT)
print(sampler.sample_hands(seats, np.zeros(0, structs.IMPLICATION), 1, 0)[0, 0], cache.is_filled())
"""
    only_there = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator"}
    assert run_python(script, NUMBA_CACHE_DIR=os.devnull, **only_there).stdout == "1 False\n"


@pytest.fixture
def filled(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    cache.mark_filled()
    assert not loading.must_compile()


@pytest.mark.usefixtures("filled")
@pytest.mark.parametrize("difference", ["name", "features", "system", "setting"])
def test_a_cache_is_filled_only_for_the_processors_that_filled_it(difference, monkeypatch):
    from llvmlite import binding

    with monkeypatch.context() as other:
        if difference == "name":
            other.setattr(binding, "get_host_cpu_name", lambda: "another")
        elif difference == "features":
            other.setattr(binding, "get_host_cpu_features", lambda: binding.FeatureMap(sse=False))
        elif difference == "system":
            other.setattr(binding, "get_process_triple", lambda: "another-unknown-linux-gnu")
        else:
            other.setenv("NUMBA_CPU_NAME", "another")
        assert loading.must_compile()
        cache.mark_filled()
        assert not loading.must_compile()
    assert not loading.must_compile()


def test_looking_at_the_cache_loads_no_numba():
    script = (
        "import sys; from barbu.kernel import cache, wasm;"
        "cache.is_filled(); print('numba' in sys.modules)"
    )
    assert run_python(script).stdout == "False\n"
