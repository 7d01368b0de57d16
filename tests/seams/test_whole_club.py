"""Entries, absences, results, corrections, cuts, merges, erasures, renames and disqualifications, in any order.

For a longer search, give a range of seeds: `SEAMS_SEEDS=100-300 scripts/test tests/seams`.
"""

import os

import pytest

from tests.seams.running import run

FIRST, LAST = map(int, os.environ.get("SEAMS_SEEDS", "1-1").split("-"))


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_a_club_stays_as_any_director_would_expect(club, seed):
    run(club, seed, length=40)
