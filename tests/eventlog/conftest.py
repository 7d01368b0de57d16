import pytest

from tests.support.distance import Distance
from tests.support.server import Server, postgresql_url


@pytest.fixture(scope="module")
def distant(tmp_path_factory):
    """A server on PostgreSQL, and the proxy between the two."""
    with (
        Distance(postgresql_url()) as distance,
        Server(tmp_path_factory.mktemp("distant"), distance.url, REDIS_URL="") as server,
    ):
        yield server.start(), distance
        assert "Traceback" not in server.output, server.output
