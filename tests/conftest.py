import pytest
from hypothesis import HealthCheck, settings

from tests.support.api import ApiClub
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
