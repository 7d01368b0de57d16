"""A remark is kept beside the log, and can be erased."""

import hashlib
import zlib

import pytest
from django.apps import apps

from clubs.models import Remark
from eventlog import streams
from eventlog.chain import BadEvent
from eventlog.models import Receipt
from tests.support.api import problem
from tests.support.tournament import ApiTournament

TEXT = "Zoë Quill's brother was whispering"


@pytest.fixture
def game(club):
    game = club.game().called().play("challenges", seat=2, target=1)
    body = {"case": 7, "choice": "invalid", "reason": "House list", "remark": TEXT}
    assert game.send("rulings", body, club.referee, Idempotency_Key="once").status_code == 201
    return game


def ruling(club, **filters):
    return club.viewer.get("/audit", kind="case_settled", **filters).json()["results"]


def everything_stored():
    rows = [row for model in apps.get_models() for row in model.objects.values_list()]
    return str(rows) + str([zlib.decompress(each.answer) for each in Receipt.objects.all()])


def test_the_log_holds_only_the_salted_hash(club, game):
    [remark] = ruling(club)[0]["remarks"]
    assert (remark["text"], remark["author"]) == (TEXT, "Referee")
    feed = club.viewer.get("/events")
    assert "Quill" not in feed.text + club.viewer.get(f"{game.path}/export").text
    assert feed.json()["results"][-1]["data"]["sha256"] == hashlib.sha256((remark["salt"] + TEXT).encode()).hexdigest()


def test_a_director_erases_it_everywhere_on_the_record_and_all_still_verifies(club, game):
    [remark] = ruling(club, reason="ZOË")[0]["remarks"]
    pages = [f"{game.path}/cases/7", game.path, "/audit", "/audit.csv", f"/api/v1{game.path}/cases/7"]
    browser = club.signed_in("director")
    assert all(b"Quill" in browser.get(page).getvalue() for page in pages)
    assert problem(club.referee.post(f"/remarks/{remark['id']}/erasures"))[0] == 403
    assert club.director.post(f"/remarks/{remark['id']}/erasures").status_code == 201

    assert not any(b"Quill" in browser.get(page).getvalue() for page in pages)
    assert "Quill" not in everything_stored() and remark["salt"] not in everything_stored()
    erasure = club.viewer.get("/audit", kind="decisions").json()["results"][0]
    assert (erasure["sentence"], erasure["actor"]["name"], erasure["game"]) == (
        "Erased a remark on event 8",
        "Director",
        game.id,
    )
    assert streams.verify_club(club.record.pk)


@pytest.mark.parametrize("tampering", [{"text": "All was well"}, {"text": "", "salt": ""}, {"seq": 3}])
def test_a_remark_that_is_changed_behind_the_servers_back_does_not_verify(club, game, tampering):
    Remark.objects.update(**tampering)
    with pytest.raises(BadEvent, match="its remark has been changed"):
        streams.verify_club(club.record.pk)


def test_in_a_batch_each_remark_goes_to_its_own_command_and_a_refusal_keeps_none(club):
    game = club.game()
    draw = {"name": "draws", "body": {"tiles": "NOSEHRATIL"}}
    call = {"name": "calls", "body": {"seat": 1, "word": "NOSE", "remark": "Very loud"}}
    assert game.send("batches", {"commands": [draw, call, call]}).status_code == 409
    game.play("batches", commands=[draw, call, {"name": "timers"}])
    assert list(Remark.objects.values_list("seq", "text")) == [(5, "Very loud")]


def test_a_page_takes_only_a_standard_reason_into_the_log(club):
    game = club.game()
    pages = club.signed_in("referee")
    order = f"{game.path}/orders/warnings"
    assert pages.post(order, {"seat": 1, "reason": TEXT}).status_code == 422
    assert pages.post(order, {"seat": 1, "reason": "Delaying play", "remark": TEXT}).status_code == 302
    assert game.events()[-1]["data"]["reason"] == "Delaying play"
    assert Remark.objects.get().text == TEXT


def test_another_club_can_neither_remark_nor_erase(club, other_club, game):
    remark = {"stream": game.id, "seq": 1, "text": "Hello"}
    assert problem(other_club.director.post("/remarks", remark)) == (422, "unknown_event")
    assert problem(other_club.director.post(f"/remarks/{Remark.objects.get().pk}/erasures")) == (404, "unknown_remark")


def test_a_directors_remark_on_a_step_of_a_tournament_is_beside_the_log_too(club):
    cup = ApiTournament(club, players=2, table_size=2)
    cup.next_round()
    pages = club.signed_in("director")
    pages.post(f"{cup.path}/room/pause", {"reason": "A break", "remark": TEXT})
    pages.post(f"{cup.path}/entrants/{cup.entrants[0]}/disqualify", {"reason": "Cheating", "remark": TEXT})
    found = club.viewer.get("/audit", reason="Quill").json()["results"]
    assert [each["event"]["type"] for each in found] == ["entrant_disqualified", "tournament_paused"]
    assert "Quill" not in club.viewer.get("/events").text
