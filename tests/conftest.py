import gc

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Thousands of tests stay in memory, and Python would look them all over at every collection."""
    gc.freeze()
    gc.set_threshold(50_000)
