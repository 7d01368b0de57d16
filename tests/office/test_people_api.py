"""People, tokens and the club's records, as a client sees them."""

import re
import zlib
from urllib.parse import urlsplit

from django.db import connection
from django.test import Client

from eventlog.models import Receipt, StoredCertificate
from tests.support.api import Api, problem


def test_me_says_who_a_token_is_and_what_it_may_do(club):
    game = club.game()
    referee = club.referee.get("/me").json()
    assert (referee["role"], referee["name"], referee["club"]) == ("referee", "Referee", "harbour")
    assert "work_the_desk" in referee["may"]
    assert "manage_people" not in referee["may"]
    table = game.table.get("/me").json()
    assert (table["role"], table["game"]) == ("table", game.id)
    assert "read_club" not in table["may"]


def test_a_token_makes_none_stronger_or_longer_lived_than_itself(club):
    made = club.director.post("/tokens", {"role": "viewer", "days": 1}).json()
    weak = Api(made["token"])
    assert problem(weak.post("/tokens", {"role": "referee"})) == (422, "role_too_high")
    child = weak.post("/tokens", {"days": 100}).json()
    assert (child["role"], child["expires_at"]) == ("viewer", made["expires_at"])


def test_a_weak_token_cannot_see_or_revoke_its_owners_stronger_ones(club):
    weak = Api(club.director.post("/tokens", {"role": "viewer"}).json()["token"])
    strong = club.people["director"].tokens.get(role="director")
    assert [each["role"] for each in weak.get("/tokens").json()["results"]] == ["viewer"]
    assert problem(weak.post(f"/tokens/{strong.pk}/revocations")) == (404, "not_found")


def test_a_retry_gets_the_same_token_though_no_secret_is_stored(club):
    first, again = (club.referee.post("/tokens", Idempotency_Key="the only copy").json() for _ in range(2))
    pages = club.signed_in("referee")
    shown = pages.post("/club/tokens", {"role": "viewer", "form_key": "k"}).text
    assert first == again
    assert Api(first["token"]).get("/me").status_code == 200
    stored = [zlib.decompress(answer).decode() for answer in Receipt.objects.values_list("answer", flat=True)]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {table}")
            stored.append(str(cursor.fetchall()))
    for secret in (first["token"], re.search(r"kfp_[\w-]+", shown)[0], "the only copy"):
        assert secret not in "".join(stored)


def test_a_password_link_works_and_is_not_kept_for_a_retry(club):
    person = club.director.post("/people", {"name": "Rosa", "role": "referee"}).json()
    path = f"/people/{person['id']}/password-links"
    first, again = (club.director.post(path, Idempotency_Key="k").json() for _ in range(2))
    assert again["link"] is None
    password = {"password": "ivory and orange", "again": "ivory and orange"}
    assert Client().post(urlsplit(first["link"]).path, password).status_code == 302
    assert club.director.get(f"/people/{person['id']}").json()["has_password"]


def test_word_checks_are_listed_newest_first_by_pages(club):
    for word in ("nose", "horse", "trail"):
        club.referee.post("/dictionaries/default/checks", {"word": word})
    first = club.viewer.get("/word-checks", limit=2).json()
    rest = club.viewer.client.get(first["next"]).json()
    assert [each["word"] for each in first["results"] + rest["results"]] == ["TRAIL", "HORSE", "NOSE"]
    assert rest["next"] is None


def test_verifying_names_the_first_bad_event(club):
    game = club.game().play("endings", reason="Late").play("confirmations")
    whole = club.referee.post("/verifications").json()
    assert (whole["intact"], whole["events"]) == (True, club.viewer.get("/events", after="now").json()["cursor"])
    StoredCertificate.objects.all().delete()
    harmed = club.referee.post("/verifications").json()
    assert (harmed["intact"], harmed["fault"]["stream"]) == (False, game.id)
