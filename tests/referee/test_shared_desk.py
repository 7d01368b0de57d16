"""News sends every desk to fetch itself, and the first to come draws it for the rest."""

import re
import time

import pytest
from django.test import Client

from clubs.people import add_person
from eventlog.facts import OPERATOR
from referee.selectors.cases import open_rows
from web.sharing import ARRIVED_AT


class Desk:
    def __init__(self, club, name, role="referee"):
        self.client = Client(enforce_csrf_checks=True)
        self.client.force_login(add_person(club.record, OPERATOR, name, role))

    def refresh(self, **query):
        answer = self.client.get("/desk", query, headers={"KerFlip-Live": "1"})
        self.was_drawn = "referee/parts/desk_live.html" in [template.name for template in answer.templates]
        self.page = answer.text
        return self

    def form(self, name):
        action, inside = re.search(
            rf'<form[^>]*action="([^"]*/{name}s?)".*?>(.*?)</form>', self.page, re.DOTALL
        ).groups()
        return action, dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', inside))

    def claim(self):
        assert self.client.post(*self.form("claim")).status_code == 302


@pytest.fixture(autouse=True)
def never_too_old(monkeypatch):
    monkeypatch.setattr("web.sharing._KEPT_SECONDS", 600)


@pytest.fixture
def desks(club):
    return Desk(club, "Ravi"), Desk(club, "Rosa")


@pytest.fixture
def game(club):
    return club.game("Sue", "Bob").play("summonses", seat=1)


def test_the_second_desk_is_not_drawn_and_its_forms_are_its_own(desks, game):
    ravi, rosa = desks
    assert [ravi.refresh().was_drawn, rosa.refresh().was_drawn] == [True, False]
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


def test_a_drawing_serves_those_who_asked_before_it_began_and_nobody_later(club, desks, game):
    ravi, rosa = desks
    rosa.client.defaults[ARRIVED_AT] = time.perf_counter()
    ravi.refresh()
    club.game("Ana", "Kit").play("summonses", seat=2)
    assert not rosa.refresh().was_drawn
    rosa.client.defaults[ARRIVED_AT] = time.perf_counter()
    assert "Kit calls the referee" in rosa.refresh().page


def test_another_role_or_club_shares_nothing(club, other_club, desks, game):
    others = [Desk(club, "Dee", "director"), Desk(other_club, "Olu")]
    desks[0].refresh()
    assert [desk.refresh().was_drawn for desk in others] == [True, True]
    assert "Sue" not in others[1].page


def test_a_case_that_opens_during_a_drawing_is_not_shown_again_once_it_is_closed(club, desks, monkeypatch):
    ravi, rosa = desks
    game = club.game("Sue", "Bob")

    def rows_after_a_summons(club_id):
        game.play("summonses", seat=1)
        return open_rows(club_id)

    with monkeypatch.context() as patched:
        patched.setattr("referee.pages.desk.open_rows", rows_after_a_summons)
        assert "Sue calls the referee" in ravi.refresh().page
    game.play("rulings", by=club.referee, case=game.state()["cases"][0]["id"], choice="resolved")
    assert "No case is waiting" in rosa.refresh().page
