"""Whatever a person made or was shown ends when they are removed or demoted."""

from importlib import import_module
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.test import Client

from clubs.audit import record
from clubs.events import AccessChanged
from clubs.models import Person, Token, Webhook
from clubs.people import add_person, set_password
from clubs.tokens import create_token
from eventlog.facts import OPERATOR
from tests.support.api import Api, problem
from tests.support.browsing import Page

PASSWORD = "ivory and orange"
LEAVINGS = [("removals", {}), ("roles", {"role": "referee"})]


class Mona:
    """A second director. The club's own is Dee."""

    def __init__(self, club):
        self.club = club
        self.person = add_person(club.record, OPERATOR, "Mona", "director")
        self.api = Api(create_token(self.person, OPERATOR))
        self.path = f"/people/{self.person.pk}"

    def token_for_dee(self):
        return Api(self.api.post("/tokens", {"person": self.club.people["director"].pk}).json()["token"])


@pytest.fixture
def mona(club):
    return Mona(club)


def link_for(person, by):
    return urlsplit(by.post(f"/people/{person}/password-links").json()["link"]).path


def invite(name, by):
    return link_for(by.post("/people", {"name": name, "role": "director"}).json()["id"], by)


def accept(link):
    browser = Client()
    assert browser.post(link, {"password": PASSWORD, "again": PASSWORD}).status_code == 302
    return browser


def can_sign_in(name):
    return Client().post("/sign-in", {"name": name, "password": PASSWORD}).status_code == 302


def token_made_in(browser):
    return Api(browser.post("/api/v1/tokens", {}, "application/json").json()["token"])


def works(api):
    return api.get("/me").status_code == 200


@pytest.mark.parametrize(("step", "body"), LEAVINGS)
def test_all_that_came_from_her_ends_and_nothing_else(club, mona, step, body):
    as_dee = mona.token_for_dee()
    from_that = Api(as_dee.post("/tokens").json()["token"])
    from_that.post("/webhooks", {"url": "https://mona.example/"})
    unused = invite("Oli", from_that)
    nia = accept(invite("Nia", mona.api))
    tokens = [as_dee, from_that, token_made_in(nia), Api(mona.api.post("/tokens").json()["token"])]
    phone = Client()
    phone.post(nia.post(f"/club/people/{club.people['referee'].pk}", {"do": "code"}).context["link"])
    club.director.post("/webhooks", {"url": "https://dee.example/"})
    accept(invite("Pat", club.director))
    dees_own = Api(club.director.post("/tokens").json()["token"])
    game = club.game()

    def still_working():
        pages = [Client().get(unused), nia.get("/desk"), phone.get("/desk")]
        return [*map(works, tokens), can_sign_in("Nia"), *(page.status_code == 200 for page in pages)]

    assert all(still_working())
    assert club.director.post(f"{mona.path}/{step}", body).status_code == 201
    assert not any(still_working())
    assert [webhook.url for webhook in Webhook.objects.all()] == ["https://dee.example/"]
    assert works(dees_own)
    assert can_sign_in("Pat")
    game.example_round()


def test_setting_a_password_again_does_not_hide_where_it_came_from(club, mona):
    nia = accept(invite("Nia", mona.api))
    accept(link_for(Person.objects.get(name="Nia").pk, token_made_in(nia)))
    club.director.post(f"{mona.path}/removals")
    assert not can_sign_in("Nia")


def test_a_promotion_ends_nothing(club):
    token = Api(club.referee.post("/tokens").json()["token"])
    club.director.post(f"/people/{club.people['referee'].pk}/roles", {"role": "director"})
    assert works(token)


def test_the_club_is_not_locked_out_when_its_founder_leaves(club, mona):
    set_password(mona.person, PASSWORD)
    nia = accept(invite("Nia", mona.api))
    assert problem(mona.api.post(f"{mona.path}/removals")) == (409, "last_director")
    nia.post(f"/club{mona.path}", {"do": "remove"})
    assert not works(mona.api)
    assert can_sign_in("Nia")


def test_the_trail_and_the_tokens_page_say_who_made_a_token(club, mona):
    mona.token_for_dee().post("/tokens")
    dee = club.signed_in("director")
    tokens = Page(dee, "/club/tokens").text
    assert "Director · made by Mona" in tokens
    assert "made by Director with a token that Mona made" in tokens
    assert "API token for Director, with a token that Mona made" in Page(dee, "/audit").text
    assert mona.person.pk in {token["made_by"] for token in club.director.get("/tokens").json()["results"]}


def test_the_director_is_offered_new_table_codes(club):
    game = club.game()
    people = Page(club.signed_in("director"), "/club/people")
    club.director.post(f"/people/{club.people['viewer'].pk}/removals")
    assert "Make new table codes" not in people.open().buttons
    club.director.post(f"/people/{club.people['scorekeeper'].pk}/removals")
    assert works(game.table)
    assert "Make new table codes" not in people.open().press("Make new table codes").buttons
    assert not works(game.table)


def test_a_webhooks_secret_is_shown_only_to_its_maker(club):
    page = Page(club.signed_in("director"), "/club/webhooks").press("Add", url="https://dee.example/")
    assert "whsec_" in page.text
    assert "whsec_" not in page.open().html


@pytest.mark.parametrize("left_before_the_upgrade", [False, True])
def test_the_upgrade_reads_makers_from_the_log(club, mona, left_before_the_upgrade):
    as_dee = mona.token_for_dee()
    unused = invite("Oli", mona.api)
    Token.objects.update(made_by=None, known_to=[])
    Person.objects.update(link_known_to=[])
    if left_before_the_upgrade:
        record(club.record.pk, OPERATOR, AccessChanged(mona.person.pk, False))
    import_module("clubs.migrations.0009_makers_from_the_log").read_makers(apps, None)
    assert Token.objects.filter(made_by=mona.person).count() == 1
    assert works(as_dee) != left_before_the_upgrade
    if not left_before_the_upgrade:
        club.director.post(f"{mona.path}/removals")
    assert not works(as_dee)
    assert Client().get(unused).status_code == 404


def test_she_cannot_keep_a_password_by_removing_herself_in_anothers_name(club, mona):
    accept(invite("Nia", mona.api))
    nia = Person.objects.get(name="Nia")
    as_nia = Api(mona.api.post("/tokens", {"person": nia.pk}).json()["token"])
    assert as_nia.post(f"{mona.path}/removals").status_code == 201
    assert not can_sign_in("Nia")
