"""A test that takes `app` or `device` calls use cases directly, once on each kind of store."""

import pytest

from barbu.device.stores import device_stores
from barbu.device.stores.grants import OWNER
from barbu.server.database.opening import open_database
from barbu.server.services import sql_stores
from barbu.service.app import App, Caller
from barbu.service.people import newcomer
from barbu.service.settings import Settings
from barbu.service.sql.database import Database
from support.api import eventually
from support.device.memory_rows import MemoryRows
from support.ports import SeededShuffler
from support.store import write_empty_database
from support.use_cases import PlainThinker, StoppedClock


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["device", "sqlite", "postgres"])
def stores(request, tmp_path):
    if request.param == "device":
        yield device_stores(MemoryRows())
        return
    is_sqlite = request.param == "sqlite"
    database = open_database(
        write_empty_database(tmp_path / "db") if is_sqlite else request.getfixturevalue("postgres")
    )
    yield {Database: database, **sql_stores(database)}
    database.close()


@pytest.fixture
def stopped_clock():
    return StoppedClock()


@pytest.fixture
async def start_app(stores, stopped_clock):
    """Each is like another process, or the same one after a restart."""
    apps = []

    def start(**settings):
        shuffler = SeededShuffler(len(apps))
        apps.append(
            App(
                stores, PlainThinker(), Settings(clock=stopped_clock, shuffler=shuffler, **settings)
            )
        )
        return apps[-1]

    yield start
    for app in apps:
        app.close()


@pytest.fixture
def app(start_app):
    return start_app()


@pytest.fixture
def device(app, stores):
    """Makes the caller who has that cookie. On a device there is only its owner."""

    def caller(cookie, at=app):
        if Database not in stores:
            return Caller(at, OWNER._replace(player=cookie or "nobody"))
        return Caller(at, cookie and newcomer(cookie), cookie=cookie)

    return caller


@pytest.fixture
def ends(app):
    heard = []

    async def hear(game):
        heard.append(game)

    app.game_ends.followers.append(hear)
    return heard


@pytest.fixture
def ready_browser(serve):
    """Makes browsers, each with its own cookie, once the strong bots are ready."""

    def new(*where, **options):
        client = serve(*where, **options)
        client.get("/api/player")
        eventually(lambda: client.get("/api/bots").json()["status"] == "ready")
        return client

    return new
