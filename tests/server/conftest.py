from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from barbu.server.app import create_app
from barbu.server.limits import Limits
from barbu.server.options import Options, Patience
from support.api import Seat

HASTY = {"round": 0.1, "gone": 0, "other_process": 0.05, "new_deal": 0, "shown_move": 0}


@pytest.fixture
def database(tmp_path):
    return tmp_path / "barbu.sqlite"


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request, database):
    return str(database) if request.param == "sqlite" else request.getfixturevalue("postgres")


@pytest.fixture
def serve(database):
    """Makes clients, each of an app of its own."""
    with ExitStack() as stack:

        def new_client(
            location=database, limits=None, keep_days=180, address="127.0.0.1", **patience
        ):
            options = Options(Limits(**limits or {}), Patience(**HASTY | patience), keep_days)
            app = create_app(str(location), options)
            return stack.enter_context(TestClient(app, client=(address, 50_000)))

        yield new_client


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def seat(client):
    return Seat(client)
