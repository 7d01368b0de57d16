import pytest

from tests.support.ratings import RatedClub


@pytest.fixture
def rated(club):
    return RatedClub(club)


@pytest.fixture
def twin(other_club):
    """A second club, in which the mistake is never made."""
    return RatedClub(other_club)
