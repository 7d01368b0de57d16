"""Over plain HTTP from another device, no password is asked for, and no lasting secret is given out or made."""

from datetime import timedelta

import httpx
import pytest
from django.test import Client, RequestFactory
from django.utils import timezone

from clubs.models import DayPass
from clubs.people import password_link, set_password
from eventlog.facts import OPERATOR
from office.pages.signing_in import set_up_link
from tests.support.api import Api, problem
from tests.support.phones import LAPTOP, PHONE, code_for, in_the_hall, joined
from tests.support.server import PASSWORD, Server
from web.connections import is_private

REFUSED = (403, "private_connection_required")


@pytest.mark.parametrize(
    ("peer", "server", "host", "extra", "private"),
    [
        ("127.0.0.1", "127.0.0.1", "localhost:8000", {}, True),
        ("::1", "::1", "[::1]:8000", {}, True),
        (LAPTOP, LAPTOP, f"{LAPTOP}:8000", {}, True),
        (LAPTOP, LAPTOP, "dees-laptop.local:8000", {}, True),
        ("192.168.1.77", LAPTOP, f"{LAPTOP}:8000", {}, False),
        ("192.168.1.77", LAPTOP, "localhost:8000", {}, False),
        ("", LAPTOP, "localhost:8000", {}, False),
        ("127.0.0.1", "127.0.0.1", "127.0.0.1:8000", {"HTTP_X_FORWARDED_FOR": "127.0.0.1"}, False),
        ("127.0.0.1", "127.0.0.1", "127.0.0.1:8000", {"HTTP_FORWARDED": "for=192.168.1.77"}, False),
        ("127.0.0.1", "127.0.0.1", "127.0.0.1:8000", {"SERVER_PROTOCOL": "HTTP/1.0"}, False),
        ("127.0.0.1", "127.0.0.1", "scores.example", {}, False),
        ("127.0.0.1", "127.0.0.1", f"{LAPTOP}:8000", {}, False),
        ("203.0.113.9", "127.0.0.1", "scores.example", {"wsgi.url_scheme": "https"}, True),
    ],
)
def test_only_https_and_the_computer_itself_are_private(peer, server, host, extra, private):
    factory = RequestFactory(REMOTE_ADDR=peer, SERVER_NAME=server, SERVER_PORT="8000", HTTP_HOST=host, **extra)
    assert is_private(factory.request()) == private


def test_a_phone_is_never_asked_for_a_password(club):
    set_password(club.people["director"], PASSWORD)
    phone = Client(**PHONE)
    assert 'type="password"' not in phone.get("/sign-in").text
    assert phone.post("/sign-in", {"name": "Director", "password": PASSWORD}).status_code == 403
    for link in (password_link(club.people["referee"], OPERATOR), set_up_link()):
        assert [phone.get(link).status_code, phone.post(link).status_code] == [403, 403]


def test_a_code_works_once_and_soon_and_its_sign_in_lasts_the_day(club):
    code = code_for(club, "referee")
    phone = Client(**PHONE)
    assert phone.get(code).status_code == 200
    phone.post(code)
    assert phone.get("/desk").status_code == 200
    assert timedelta(hours=12) < phone.session.get_expiry_date() - timezone.now() < timedelta(hours=24)
    assert Client(**PHONE).post(code).status_code == 404
    late = code_for(club, "viewer")
    DayPass.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    assert Client(**PHONE).post(late).status_code == 404


def test_a_days_cookie_manages_nothing_even_on_the_laptop(club):
    phone = joined(club, "director")
    laptop = Client()
    laptop.cookies = phone.cookies
    for browser in (phone, laptop):
        assert browser.get("/club", follow=True).status_code == 200
        for page in ("people", "tokens", "webhooks", "phone", "server"):
            assert browser.get(f"/club/{page}").status_code == 403
        assert problem(browser.post("/api/v1/tokens", {}, "application/json")) == REFUSED


def test_a_passwords_cookie_ends_if_it_crosses_the_network(club):
    laptop = club.signed_in("director")
    thief = Client(**PHONE)
    thief.cookies["sessionid"] = laptop.cookies["sessionid"].value
    assert [thief.get("/api/v1/me").status_code, laptop.get("/api/v1/me").status_code] == [401, 401]


@pytest.mark.parametrize(("address", "days"), [("127.0.0.1", 14), (LAPTOP, 1)])
def test_only_an_address_that_no_other_device_can_have_gets_a_long_cookie(club, address, days):
    set_password(club.people["director"], PASSWORD)
    laptop = Client(REMOTE_ADDR=address, SERVER_NAME=address, HTTP_HOST=address)
    answer = laptop.post("/sign-in", {"name": "Director", "password": PASSWORD})
    assert round(answer.cookies["sessionid"]["max-age"] / 86_400) == days
    assert laptop.get("/club/people").status_code == 200


def test_a_program_in_the_hall_plays_and_reads_but_makes_no_secret(club):
    program = in_the_hall(club.director)
    game = program.post("/games", {"mode": "table", "players": ["Sue", "Bob"]}).json()
    table = in_the_hall(Api(game["tokens"]["table"]))
    assert table.post(f"/games/{game['id']}/draws", {"tiles": "NOSEHRATIL"}).status_code == 201
    assert {program.get(path).status_code for path in ("/events", "/people", "/tokens")} == {200}
    person = f"/people/{club.people['referee'].pk}"
    paths = ["/tokens", "/people", "/webhooks", *(f"{person}/{step}" for step in ("password-links", "erasures"))]
    assert {problem(program.post(path)) for path in paths} == {REFUSED}


@pytest.mark.server
def test_a_real_server_with_no_screen(tmp_path):
    """The phone comes through a proxy on the same computer, which says whom it serves."""
    with Server(tmp_path) as server:
        club = server.new_club("harbour")
        server.start()
        who = ("Ravi", "--club", "harbour")
        phone = httpx.Client(base_url=server.url, headers={"X-Forwarded-For": "192.168.1.77"}, trust_env=False)
        assert 'type="password"' not in phone.get("/sign-in").text
        code = server.run("signincode", *who).stdout.strip()
        phone.post(code, headers={"X-CSRFToken": phone.get(code).cookies["csrftoken"]})
        assert [phone.get(page).status_code for page in ("/desk", "/club/tokens")] == [200, 403]
        token = server.run("token", *who, "--list").stdout.split()[0]
        server.run("token", *who, "--revoke", token)
        assert club.client().get("/me").status_code == 401
        server.run("changeuser", *who, "--remove")
        assert phone.get("/desk").status_code == 302


def test_replacing_access_signs_the_phones_out(club):
    phone = joined(club, "referee")
    assert problem(in_the_hall(club.director).post("/access-replacements")) == REFUSED
    club.director.post("/access-replacements")
    assert phone.get("/desk").status_code == 302
