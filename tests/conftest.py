import os

import pytest
from hypothesis import HealthCheck, settings

from barbu.kernel import cache, loading
from postgres import Cluster, find_postgres

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Compiles the kernel once, before the workers and servers that would each do so."""
    if not hasattr(session.config, "workerinput") and not cache.is_filled():
        loading.load()


def pytest_collection_modifyitems(items):
    """The slowest first, so that no worker is left with them at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/test_wheel", "tests/browser")))


@pytest.fixture(scope="session")
def cluster():
    if not find_postgres():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("NO POSTGRESQL SERVER IS INSTALLED, so the tests on PostgreSQL cannot run")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres(cluster):
    """The URL of an empty database."""
    return cluster.new_database()
