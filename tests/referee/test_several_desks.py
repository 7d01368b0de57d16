"""Several referees at their desks at once."""

import re

import pytest
from django.test import Client

from clubs.people import add_person
from eventlog.facts import OPERATOR


class Desk:
    def __init__(self, club, name):
        self.client = Client(enforce_csrf_checks=True)
        self.client.force_login(add_person(club.record, OPERATOR, name, "referee"))

    def refresh(self, **query):
        self.page = self.client.get("/desk", query).text
        return self

    def form(self, name):
        action, inside = re.search(
            rf'<form[^>]*action="([^"]*/{name}s?)".*?>(.*?)</form>', self.page, re.DOTALL
        ).groups()
        return action, dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', inside))

    def claim(self):
        assert self.client.post(*self.form("claim")).status_code == 302


@pytest.fixture
def desks(club):
    return Desk(club, "Ravi"), Desk(club, "Rosa")


@pytest.fixture
def game(club):
    return club.game("Sue", "Bob").play("summonses", seat=1)


def test_each_desk_has_its_own_forms_and_claims(desks, game):
    ravi, rosa = desks
    ravi.refresh()
    rosa.refresh()
    assert ravi.form("claim")[1]["form_key"] != rosa.form("claim")[1]["form_key"]
    rosa.claim()
    assert "Claimed by you" in rosa.refresh().page
    assert "Claimed by you" not in ravi.refresh().page
    assert "Claimed by Rosa" in ravi.page


def test_a_new_case_a_ruling_and_a_rename_each_show_at_once(club, desks, game):
    ravi, _ = desks
    case = game.state()["cases"][0]["id"]
    in_view = {"case": f"{game.id}.{case}"}
    assert "Sue calls the referee" in ravi.refresh(**in_view).page
    club.game("Ana", "Kit").play("summonses", seat=2)
    assert "Kit calls the referee" in ravi.refresh(**in_view).page
    game.play("rulings", by=club.referee, case=case, choice="resolved")
    assert 'data-status="decided"' in ravi.refresh(**in_view).page
    club.director.post(f"/players/{game.state()['seats'][0]['player']}/renames", {"name": "Susan"})
    assert "Susan calls the referee" in ravi.refresh(**in_view).page


def test_another_clubs_desk_shows_none_of_it(other_club, desks, game):
    assert "Sue" in desks[0].refresh().page
    assert "Sue" not in Desk(other_club, "Olu").refresh().page
