from urllib.parse import urlencode

import pytest
from django.test import Client

from tests.support.browsing import Page
from tests.support.tournament import ApiTournament

NAMES = ("Zoë Arden", "Mae O’Neill", "Søren Vale", "Mae Birch")


@pytest.fixture
def cup(club):
    cup = ApiTournament(club, players=0, table_size=2, public=True)
    cup.ids = {name: cup.do("entrants", name=name)["id"] for name in NAMES}
    return cup


def find(cup, typed, phone=None):
    return Page(phone or Client(), f"/t/{cup.id}?{urlencode({'find': typed})}")


def card_of(page):
    return page.html.partition('id="player-card" aria-label="')[2].partition('"')[0]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ZOE", "Zoë Arden"),
        ("arden, zoe", "Zoë Arden"),
        ("o'neill", "Mae O’Neill"),
        ("oneill mae", "Mae O’Neill"),
        ("soren", "Søren Vale"),
        ("Sorin Vale", "Søren Vale"),
    ],
)
def test_a_name_is_found_however_it_is_typed(cup, typed, name):
    assert card_of(find(cup, typed)) == name


def test_several_matches_are_listed_with_their_tables_and_a_draft_shows_none(cup):
    cup.do("rounds")
    assert "Table" not in find(cup, "mae").text
    tables = cup.do("rounds/1/release")["tables"]
    [number] = [table["number"] for table in tables if cup.ids["Mae Birch"] in table["entrants"]]
    assert f"Mae Birch Table {number} Mae O’Neill Table" in find(cup, "mae").text
    assert "Nobody of that name" in find(cup, "Quentin").text


def test_the_phone_remembers_its_player_and_looking_up_a_friend_does_not_change_that(cup):
    phone = Client()
    find(cup, "zoe", phone)
    friend = find(cup, "soren", phone)
    assert card_of(find(cup, "", phone)) == "Zoë Arden"
    mine = friend.open(next(link for link in friend.links if "/me/" in link))
    assert card_of(mine) == "Søren Vale"
    assert card_of(mine.open(next(link for link in mine.links if link.endswith("/me")))) == ""


def test_a_card_gives_table_opponents_result_and_rank_round_by_round(cup):
    zoe = cup.ids["Zoë Arden"]
    for number, total in ((1, 500), (2, 10)):
        for table in cup.next_round():
            cup.paper(number, table, *(total if each == zoe else 200 + at for at, each in enumerate(table["entrants"])))
    cup.do("adjustments", entrant=zoe, points=-7, reason="Late")
    rounds = cup.read(f"entrants/{zoe}/rounds")
    assert [(each["rank"], each["points"], len(each["opponents"])) for each in rounds] == [(1, 6, 1), (4, -1, 1)]
    text = find(cup, "zoe").text
    assert f"Round 1: table {rounds[0]['table']} 1st with 500" in text
    assert "Ranked 1st, on 6 points" in text and "Ranked 4th, on -1 points" in text
