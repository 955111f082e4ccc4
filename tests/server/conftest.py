import pytest
from fastapi.testclient import TestClient

from barbu.server.app import create_app
from support.api import Seat


@pytest.fixture
def database(tmp_path):
    return tmp_path / "barbu.sqlite"


@pytest.fixture
def client(database):
    with TestClient(create_app(str(database))) as client:
        yield client


@pytest.fixture
def seat(client):
    return Seat(client)
