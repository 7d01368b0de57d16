"""A form that was opened before a change cannot undo that change, or reach someone whom it did not show."""

import pytest

from tests.support.browsing import Page
from tests.support.ratings import RatedClub


@pytest.fixture
def office(club):
    return RatedClub(club)


def director_opens(office, path):
    return Page(office.club.signed_in("director"), path)


@pytest.mark.parametrize("button", ["Save", "Erase name"])
def test_a_doubles_page_cannot_rename_or_erase_the_player_who_remains(office, button):
    kept = office.post("/players", name="Zed Orr")["id"]
    double = office.post("/players", name="Zed Ore")["id"]
    page = director_opens(office, f"/club/players/{double}")
    office.post(f"/players/{double}/merges", into=kept)
    page.press(button)
    assert [player["name"] for player in office.get("/players")] == ["Zed Orr"]


def test_a_players_page_cannot_bring_back_an_old_name(office):
    player = office.post("/players", name="Émile Roy")["id"]
    page = director_opens(office, f"/club/players/{player}")
    office.post(f"/players/{player}/renames", name="Émile Leroy")
    page.press("Save", group="Hill")
    director_opens(office, f"/club/players/{player}").press("Save", member_number="7")
    saved = office.get(f"/players/{player}")
    assert (saved["name"], saved["group"], saved["member_number"]) == ("Émile Leroy", "", "7")


def test_the_privacy_page_cannot_show_groups_that_were_just_hidden(office):
    page = director_opens(office, "/club/privacy")
    office.post("/club/privacy", groups=False)
    page.press("Save", names="full", groups="on")
    assert office.get("/club/privacy")["groups"] is False
    director_opens(office, "/club/privacy").press("Save", names="full", groups="on")
    assert office.get("/club/privacy")["groups"] is True


def test_a_categorys_form_cannot_drop_someone_who_was_just_added(office):
    cup = office.cup("Ann", "Bob")
    ann, bob = cup.entrants
    cup.do("categories", name="Under 12", entrants=[ann])
    page = director_opens(office, f"{cup.path}/prizes")
    cup.do("categories", name="Under 12", entrants=[ann, bob])
    page.press("Save Under 12", entrants=[ann])
    assert "Under 12: 2 entrants" in office.club.signed_in("director").get(f"{cup.path}/prizes").text
    director_opens(office, f"{cup.path}/prizes").press("Save Under 12", entrants=[bob])
    assert "Under 12: 1 entrant" in office.club.signed_in("director").get(f"{cup.path}/prizes").text
