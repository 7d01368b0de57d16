"""A form that is sent after the sign-in has ended says that it did not count, and signing in comes back."""

import pytest
from django.test import Client

from clubs.people import set_password
from eventlog.facts import OPERATOR
from office.pages.phones import sign_in_link

PASSWORD = "ivory and orange"


@pytest.fixture
def game(club):
    set_password(club.people["referee"], PASSWORD)
    return club.game().called().play("challenges", seat=2, target=1)


def sign_in(browser, page):
    return browser.post(page, {"name": "Referee", "password": PASSWORD}, follow=True)


def test_a_ruling_comes_back_to_its_case(game):
    browser = Client()
    page = browser.post(f"/desk/{game.id}/7/rule", {"choice": "valid"})["Location"]
    assert "what you sent did not count" in browser.get(page).text
    back = sign_in(browser, page)
    assert back.redirect_chain == [(f"/desk?case={game.id}.7", 302)]
    assert "did not count. Send it again." in back.text
    assert game.state()["cases"]


@pytest.mark.parametrize(("sender", "back"), [("http://testserver/tables?x=1", "/tables?x=1"), ("http://other/a", "/")])
def test_any_form_comes_back_to_the_page_that_sent_it_if_that_is_ours(game, sender, back):
    browser = Client()
    page = browser.post(f"{game.path}/protest", headers={"Referer": sender})["Location"]
    assert "what you sent did not count" in browser.get(page).text
    assert sign_in(browser, page).redirect_chain[0] == (back, 302)


def test_a_phone_that_scans_a_new_code_comes_back_once(club, game):
    phone = Client()
    phone.post(f"/desk/{game.id}/7/rule", {"choice": "valid"}, follow=True)
    places = [phone.post(sign_in_link(club.people["referee"], OPERATOR))["Location"] for _ in range(2)]
    assert places == [f"/desk?case={game.id}.7", "/"]


def test_opening_a_page_says_nothing_of_a_form(game):
    assert "did not count" not in Client().get("/desk", follow=True).text
