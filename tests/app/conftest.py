"""Every test here runs on each `Store`."""

import shutil

import pytest

from barbu.device.store import DeviceStore
from barbu.features.tables.sql.store import SqlStore
from barbu.service.app import App, Caller
from barbu.service.ports import Ports
from barbu.service.settings import Settings
from barbu.service.sql.database import open_database
from support.memory_rows import MemoryRows
from support.ports import SeededShuffler
from support.use_cases import PlainThinker, StoppedClock


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["device", "sqlite", "postgres"])
def store(request, tmp_path, sqlite_template):
    if request.param == "device":
        yield DeviceStore(MemoryRows())
        return
    is_sqlite = request.param == "sqlite"
    database = open_database(
        str(shutil.copy(sqlite_template, tmp_path / "db"))
        if is_sqlite
        else request.getfixturevalue("postgres")
    )
    yield SqlStore(database)
    database.close()


@pytest.fixture
def clock():
    return StoppedClock()


@pytest.fixture
async def start_app(store, clock):
    """Each is like another process, or the same one after a restart."""
    apps = []

    def start(**settings):
        ports = Ports(store, PlainThinker(), clock, SeededShuffler(len(apps)))
        apps.append(App(ports, Settings(**settings)))
        return apps[-1]

    yield start
    for app in apps:
        app.close()


@pytest.fixture
def app(start_app):
    return start_app()


@pytest.fixture
def device(app):
    return lambda key, at=app: Caller(at, key)


@pytest.fixture
def ends(app):
    heard = []

    async def hear(game):
        heard.append(game)

    app.game_ends.followers.append(hear)
    return heard
