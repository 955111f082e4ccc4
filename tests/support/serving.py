"""Fixtures that serve Barbu within the test's own process."""

import itertools
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from barbu.server.app import create_app
from barbu.server.options import Options
from barbu.service.settings import Limits, Timeouts
from support.api import Seat
from support.ports import SeededShuffler, SkippingClock
from support.store import write_empty_database

HASTY = {"gone": 0, "new_deal": 0, "shown_move": 0}


@pytest.fixture
def clock():
    return SkippingClock()


@pytest.fixture
def database(tmp_path):
    return tmp_path / "barbu.sqlite"


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request, database):
    return str(database) if request.param == "sqlite" else request.getfixturevalue("postgres")


@pytest.fixture
def serve(database, clock):
    """Makes clients, each of an app of its own."""
    seeds = itertools.count()
    with ExitStack() as stack:

        def new_client(
            location=database,
            limits=None,
            keep_days=180,
            address="127.0.0.1",
            round=0.3,
            push_services=(),
            spare_reviews=False,
            public_url=None,
            backups=None,
            metrics=None,
            password=None,
            **timeouts,
        ):
            if str(location) == str(database) and not database.exists():
                write_empty_database(database)
            options = Options(
                Limits(**limits or {}),
                keep_days=keep_days,
                address=public_url,
                password=password,
                timeouts=Timeouts(**HASTY | timeouts),
                round_seconds=round,
                other_process_seconds=0.05,
                clock=clock,
                shuffler=SeededShuffler(next(seeds)),
                push_services=push_services,
                spare_reviews=spare_reviews,
                backups=backups,
                metrics=metrics,
            )
            app = create_app(str(location), options)
            app.add_middleware(ProxyHeadersMiddleware)  # as `barbu serve` does
            direct = TestClient(app, client=(address, 50_000), headers={"Host": "localhost"})
            return stack.enter_context(direct)

        yield new_client


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def seat(client):
    return Seat(client)
