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


def results_of(page):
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
    assert results_of(find(cup, typed)) == name


def test_several_matches_are_listed_with_their_tables_and_a_draft_shows_none(cup):
    cup.do("rounds")
    assert "Table" not in find(cup, "mae").text
    tables = cup.do("rounds/1/release")["tables"]
    [number] = [table["number"] for table in tables if cup.ids["Mae Birch"] in table["entrants"]]
    assert f"Mae Birch Table {number} Mae O’Neill Table" in find(cup, "mae").text
    assert "Nobody of that name" in find(cup, "Quentin").text


def test_the_phone_remembers_its_player_and_looking_up_a_friend_does_not_change_that(cup):
    phone = Client()
    assert results_of(find(cup, "mae b", phone)) == "Mae Birch"
    assert results_of(find(cup, "", phone)) == "", "A half-typed name is not remembered"
    find(cup, "zoe arden", phone)
    friend = find(cup, "soren vale", phone)
    assert results_of(find(cup, "", phone)) == "Zoë Arden"
    mine = friend.open(next(link for link in friend.links if "/me/" in link))
    assert results_of(mine) == "Søren Vale"
    assert results_of(mine.open(next(link for link in mine.links if link.endswith("/me")))) == ""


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


CHILDREN = ("Ann Lee", "Abe Long", "Zoë O’Neill", "Mary Jane de la Cruz", "李小龙", "Kit", "Lee, Bo")


@pytest.fixture
def school(club):
    cup = ApiTournament(club, players=0, table_size=2, public=True)
    cup.ids = {name: cup.do("entrants", name=name, group="Oak")["id"] for name in CHILDREN}
    cup.do("privacy", names="initials")
    cup.next_round()
    return cup


def who_is_who(club, cup):
    rows = club.signed_in("viewer").get(f"/tournaments/{cup.id}/who-is-who").context["rows"]
    return {entrant.name: public.display_name for entrant, public, _ in rows}


def found_by(cup, typed):
    return [entrant.display_name for entrant, _ in Client().get(f"/t/{cup.id}", {"find": typed}).context["found"]]


@pytest.mark.parametrize("names", ["initials", "first_name"])
def test_every_child_finds_their_shortened_name_by_typing_their_own(club, school, names):
    school.do("privacy", names=names)
    shown = who_is_who(club, school)
    for name in CHILDREN:
        assert shown[name] in found_by(school, name)
    for typed in ("ann", "ann lee", "Lee Ann", "ANN LEE"):
        assert shown["Ann Lee"] in found_by(school, typed), typed


def test_the_desk_tells_apart_those_who_show_alike_and_what_it_says_finds_just_them(club, school):
    for name in ("Kit", "Lee, Bo"):
        club.director.post(f"/players/{school.ids[name]}/anonymity", {"anonymous": True})
    shown = who_is_who(club, school)
    assert found_by(school, "Abe Long") == [shown["Ann Lee"], shown["Abe Long"]] == ["A. L. (Oak #1)", "A. L. (Oak #2)"]
    assert "ask at the desk" in find(school, "Abe Long").text
    assert "ask at the desk" in find(school, "Kit").text and "Nobody of that name" not in find(school, "Kit").text
    for name in CHILDREN:
        assert found_by(school, shown[name]) == [shown[name]]


def test_the_search_answers_alike_for_a_child_who_is_entered_and_one_who_is_not(school):
    assert found_by(school, "Ann Lee") == found_by(school, "Alf Lamb") != []
    assert found_by(school, "Ann") == found_by(school, "Axel") != []


def test_a_phone_remembers_a_hidden_name_only_when_told_and_never_by_the_players_own_id(school):
    phone = Client()
    page = find(school, "Zoë O’Neill", phone)
    assert results_of(page) == "Z. O." and results_of(find(school, "", phone)) == ""
    assert results_of(page.open(next(link for link in page.links if "/me/" in link))) == "Z. O."
    zoe = school.ids["Zoë O’Neill"]
    assert zoe not in str(phone.cookies)
    assert results_of(page.open(f"/t/{school.id}/me/{zoe}")) == ""
    assert phone.get(f"/t/{school.id}/players/{zoe}").status_code == 404
