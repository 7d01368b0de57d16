"""Access ends when it is removed."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from clubs.audit import record
from clubs.events import AccessChanged
from clubs.models import Person
from clubs.people import change_role, password_link, set_password
from clubs.tokens import create_token
from eventlog.facts import OPERATOR
from tests.support.api import Api

PASSWORD = "ivory and orange"


class Keys:
    """All that lets the referee in."""

    def __init__(self, club):
        self.token = Api(create_token(club.people["referee"], OPERATOR))
        self.session = club.signed_in("referee")
        self.link = password_link(club.people["referee"], OPERATOR)

    def that_work(self):
        answers = {"token": self.token.get("/games"), "session": self.session.get("/desk")}
        answers["link"] = Client().get(self.link)
        return {name for name, answer in answers.items() if answer.status_code == 200}


def change(club, do):
    return club.signed_in("director").post(f"/club/people/{club.people['referee'].pk}", {"do": do})


def sign_in(password=PASSWORD):
    return Client().post("/sign-in", {"name": "Referee", "password": password}).status_code


def test_restoring_a_person_brings_back_their_password_and_nothing_else(club):
    set_password(club.people["referee"], PASSWORD)
    keys = Keys(club)
    assert keys.that_work() == {"token", "session", "link"}
    change(club, "remove")
    change(club, "restore")
    assert keys.that_work() == set()
    assert sign_in() == 302


@pytest.mark.parametrize("steps", [("remove", "erase"), ("erase",)])
def test_an_erased_person_cannot_be_restored(club, steps):
    keys = Keys(club)
    for step in steps:
        change(club, step)
    assert "cannot be restored" in change(club, "restore").text
    assert keys.that_work() == set()


def test_a_removed_person_gets_no_password_link(club):
    change(club, "remove")
    assert "Restore their access first" in change(club, "link").text


@pytest.mark.parametrize("restored_before_the_upgrade", [False, True])
def test_the_upgrade_ends_what_an_earlier_release_only_suspended(club, restored_before_the_upgrade):
    person = club.people["referee"]
    keys = Keys(club)
    Person.objects.filter(pk=person.pk).update(link_generation=0)
    person.refresh_from_db()
    keys.link = f"/welcome/{person.pk}/{default_token_generator.make_token(person)}"
    assert keys.that_work() == {"token", "session", "link"}
    record(club.record.pk, OPERATOR, AccessChanged(person.pk, False))
    Person.objects.filter(pk=person.pk).update(is_active=restored_before_the_upgrade)
    import_module("clubs.migrations.0002_end_removed_access").end_removed_access(apps, None)
    change(club, "restore")
    assert keys.that_work() == set()
    assert club.viewer.get("/games").status_code == 200


def test_a_new_password_link_ends_the_earlier_one_and_a_lock_out(club):
    person = club.people["referee"]
    set_password(person, PASSWORD)
    earlier = password_link(person, OPERATOR)
    for _ in range(10):
        sign_in("a guess")
    assert sign_in() == 429
    later = password_link(person, OPERATOR)
    assert [Client().get(link).status_code for link in (earlier, later)] == [404, 200]
    assert sign_in() == 302


def test_the_tokens_page_shows_what_a_token_can_do_now(club):
    change_role(club.people["referee"], OPERATOR, "viewer")
    page = club.signed_in("referee").get("/club/tokens").text
    assert re.findall(r'class="badge">(\w+)', page) == ["viewer"]
