import gc
import inspect

import pytest
from hypothesis import HealthCheck, settings

from tests.support.api import ApiClub
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # saves a tenth of the time


def _starts_a_server(item):
    fixtures = [fixture.func for named in item._fixtureinfo.name2fixturedefs.values() for fixture in named]
    return any("Server" in inspect.unwrap(function).__code__.co_names for function in (item.function, *fixtures))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark each test by what it uses. pyproject.toml says what the marks mean."""
    for item in items:
        used = set(item.fixturenames)
        if _starts_a_server(item):
            item.add_marker("server")
        uses_a_database = used & {"db", "transactional_db", "server"} or item.get_closest_marker("django_db")
        if "chromium" in used:
            item.add_marker("browser")
        elif uses_a_database and not item.get_closest_marker("one_database"):
            item.add_marker("both_databases")


@pytest.fixture
def club(db):
    return ApiClub("harbour")


@pytest.fixture
def other_club(db):
    return ApiClub("hilltop")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A running server that tests share, each in a club of its own."""
    with Server(tmp_path_factory.mktemp("server")) as shared:
        yield shared.start()
        assert "Traceback" not in shared.output, shared.output


@pytest.fixture(scope="module")
def live_club(server):
    return server.new_club()


@pytest.fixture
def own_server(tmp_path):
    """A server that has not been started, for a test that stops it or harms its data."""
    with Server(tmp_path) as own:
        yield own
