import gzip
import re
from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "clubs" / "data"


@pytest.fixture(scope="module")
def words():
    return gzip.decompress((DATA / "default-words.txt.gz").read_bytes()).decode("ascii").splitlines()


def test_the_list_is_about_250_000_sorted_unique_playable_words(words):
    assert 240_000 < len(words) < 260_000
    assert words == sorted(set(words))
    assert all(re.fullmatch("[A-Z]{3,}", word) for word in words)


def test_american_and_british_spellings_are_both_in(words):
    assert {"NOSE", "NOSES", "HORSE", "COLOR", "COLOUR", "REALIZE", "REALISE"} <= set(words)


def test_words_that_look_like_abbreviations_are_in(words):
    assert {"CWM", "CRWTH", "NTH", "TSK", "HMM", "PSST", "MIX", "RADAR"} <= set(words)


def test_abbreviations_numerals_and_proper_nouns_are_out(words):
    assert {"CSC", "DKL", "HHD", "KCAL", "EMFS", "MPH", "LBS", "ETC", "XIV", "III", "NATO", "LONDON"}.isdisjoint(words)


def test_the_file_holds_no_name_or_time_that_would_change_between_builds():
    assert (DATA / "default-words.txt.gz").read_bytes()[3:8] == bytes(5)


def test_the_licence_notice_ships_with_the_list():
    assert b"Kevin Atkinson" in (DATA / "SCOWL-LICENSE.txt").read_bytes()
