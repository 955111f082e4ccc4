from hypothesis import HealthCheck, settings

from barbu.kernel import cache, loading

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
