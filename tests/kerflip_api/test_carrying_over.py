"""What a restore over a live club must not undo. A savepoint stands in for the backup."""

import pytest
from django.db import transaction

from clubs.audit import record
from clubs.holds import AccessHeld
from clubs.models import Person
from clubs.people import password_link, set_password
from eventlog.facts import OPERATOR
from eventlog.store import writing
from kerflip_api.storage.endings import carry_over, read_endings
from kerflip_api.upkeep.confirming import confirmation_link
from tests.support.api import Api
from tests.support.browsing import Page
from tests.support.tournament import ApiTournament

pytestmark = pytest.mark.both_databases


def restore_after(club, lost_steps):
    backup = transaction.savepoint()
    lost_steps()
    endings = read_endings()
    transaction.savepoint_rollback(backup)
    with writing(club.record.pk):
        carry_over(club.record, endings, "2027-01-01T00:00:00.000Z")


def test_a_tournament_and_a_season_that_were_made_private_stay_so(club):
    cup = ApiTournament(club, players=2, public=True)
    season = club.director.post("/seasons", {"name": "Winter", "tournaments": [cup.id], "public": True}).json()["id"]
    public = [f"/public{cup.path}", f"/public/seasons/{season}"]
    assert [Api(None).get(path).status_code for path in public] == [200, 200]

    def make_private():
        cup.do("settings", public=False)
        club.director.post(f"/seasons/{season}/settings", {"public": False})

    restore_after(club, make_private)
    assert [Api(None).get(path).status_code for path in public] == [404, 404]


def test_an_erased_name_does_not_come_back_in_a_kept_answer(club):
    game = club.game("Annika Quill", "Bob")

    def warn():
        return game.send("warnings", {"seat": 1, "reason": "Annika Quill peeked"}, club.referee, Idempotency_Key="k")

    player = warn().json()["game"]["seats"][0]["player"]
    restore_after(club, lambda: club.director.post(f"/players/{player}/erasures"))
    assert warn()["Idempotent-Replayed"]
    assert b"Annika" not in warn().content


def test_a_director_whose_password_came_from_a_leaver_is_not_locked_out_by_confirming(club, client):
    founder = club.people["director"]
    dee = Person.objects.get(pk=club.director.post("/people", {"name": "Dee", "role": "director"}).json()["id"])
    password_link(dee, founder.actor)
    set_password(dee, "a long enough password")
    record(club.record.pk, OPERATOR, AccessHeld())
    page = Page(client, confirmation_link())
    [field] = [name for name in page.forms["confirm-access"].values if founder.pk in name]
    page = page.press("Confirm", **{field: "removed"})
    [link] = page.links
    assert "Dee" in page.open(link).text
