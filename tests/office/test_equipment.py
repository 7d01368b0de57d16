import hashlib
import io
import json
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from clubs.callers import caller_of_person
from eventlog.streams import verify_club
from games.forms import GameOptionsForm
from tests.support.api import problem

DATA = Path(__file__).parents[1] / "data"
MARKED_WORDS = DATA / "wordlists/marked-words.txt"
KINDS = [("dictionaries", "dictionary", "/club/words"), ("tile-sets", "tile_set", "/club/tiles")]


def file(content):
    return SimpleUploadedFile("words.txt", content)


@pytest.fixture
def club(club):
    """It has a word list and a tile set of its own, each with the slug `ours`."""
    club.referee.upload("/dictionaries", name="Ours", file=file(b"nose\nhorse\n"))
    club.referee.post("/tile-sets", {"name": "Ours", "tiles": "NOSEHRATILK2*", "cards": [0, 5]})
    return club


def set_status(club, route, slug, status):
    return club.director.post(f"/{route}/{slug}/settings", {"status": status})


def statuses(club, route):
    return {each["slug"]: each["status"] for each in club.viewer.get(f"/{route}").json()["results"]}


def equipment_of_a_game(club, field, **options):
    return club.game(**options).events()[0]["data"][field]


def offered(club, field):
    form = GameOptionsForm(caller=caller_of_person(club.people["director"]))
    return [slug for slug, _ in form.fields[field].choices]


@pytest.mark.parametrize(("route", "field", "page"), KINDS)
def test_what_is_added_is_used_only_once_a_director_makes_it_the_default(club, route, field, page):
    built_in = equipment_of_a_game(club, field, **{field: "default"})
    ours = equipment_of_a_game(club, field, **{field: "ours"})
    assert equipment_of_a_game(club, field) == built_in != ours
    assert offered(club, field) == ["default", "ours"]
    assert "The club has its own too" in club.signed_in("director").get("/tournaments/new").text

    assert set_status(club, route, "ours", "default").json()["status"] == "default"
    assert statuses(club, route) == {"default": "offered", "ours": "default"}
    assert equipment_of_a_game(club, field) == ours
    assert equipment_of_a_game(club, field, **{field: "default"}) == built_in
    assert club.director.post("/tournaments", {"name": "Cup"}).json()[field] == "ours"
    assert offered(club, field) == ["ours", "default"]


@pytest.mark.parametrize(("route", "field", "page"), KINDS)
def test_what_is_retired_is_not_offered_but_a_tournament_keeps_it(club, route, field, page):
    ours = equipment_of_a_game(club, field, **{field: "ours"})
    cup = "/tournaments/" + club.director.post("/tournaments", {"name": "Cup", field: "ours"}).json()["id"]
    club.signed_in("director").post(f"{page}/ours/status", {"status": "retired"})
    assert offered(club, field) == ["default"]

    for name in ("Sue", "Bob"):
        club.director.post(f"{cup}/entrants", {"name": name})
    club.director.post(f"{cup}/rounds")
    game = club.director.post(f"{cup}/rounds/1/release").json()["tables"][0]["game"]
    assert club.director.get(f"/games/{game}/events").json()["results"][0]["data"][field] == ours

    set_status(club, route, "ours", "offered")
    assert offered(club, field) == ["default", "ours"]


@pytest.mark.parametrize(("route", "field", "page"), KINDS)
def test_there_is_always_a_default(club, other_club, route, field, page):
    assert problem(set_status(club, route, "default", "retired")) == (409, "is_the_default")
    set_status(club, route, "ours", "retired")
    set_status(club, route, "ours", "default")
    set_status(club, route, "default", "retired")
    assert statuses(club, route) == {"default": "retired", "ours": "default"}
    assert problem(set_status(club, route, "ours", "offered")) == (409, "is_the_default")
    assert set_status(other_club, route, "ours", "default").status_code == 404
    assert statuses(other_club, route) == {"default": "default"}


@pytest.mark.parametrize("field", ["dictionary", "tile_set"])
def test_a_tournament_can_change_either_until_its_first_round(club, field):
    def change(slug, **others):
        return club.director.post(f"{cup}/settings", {field: slug, **others})

    cup = "/tournaments/" + club.director.post("/tournaments", {"name": "Cup"}).json()["id"]
    for name in ("Sue", "Bob"):
        club.director.post(f"{cup}/entrants", {"name": name})
    club.director.post(f"{cup}/rounds")
    assert problem(change("lost")) == (422, f"unknown_{field}")
    assert change("ours", name=" ").status_code == 422
    assert club.director.get(cup).json()[field] == "default"
    assert change("ours").json()[field] == "ours"

    game = club.director.post(f"{cup}/rounds/1/release").json()["tables"][0]["game"]
    played_with = club.director.get(f"/games/{game}/events").json()["results"][0]["data"][field]
    assert played_with == equipment_of_a_game(club, field, **{field: "ours"})
    assert problem(change("default")) == (409, "already_begun")
    assert change("ours", rounds=3).json()["rounds"] == 3
    assert verify_club(club.record.pk)


def test_a_dry_run_shows_what_was_read_and_stores_nothing(club):
    answer = club.referee.upload("/dictionaries?dry_run=true", name="Roster", file=file(b"Name\nSue\nBob\n42"))
    assert (answer.status_code, answer.json()["sample"]) == (200, ["BOB", "NAME", "SUE"])
    assert list(statuses(club, "dictionaries")) == ["default", "ours"]


def test_the_page_adds_only_the_words_that_it_previewed(club):
    def send(role, content, **fields):
        return club.signed_in(role).post("/club/words", {"name": "New", "file": file(content), **fields})

    preview = send("director", b"trail\nquartz").content.decode()
    assert "QUARTZ, TRAIL" in preview and "very short list" in preview
    previewed = re.search(r'name="previewed" value="(\w+)"', preview)[1]
    assert "OTHER" in send("director", b"other", previewed=previewed).content.decode()
    assert send("referee", b"trail\nquartz", previewed=previewed, as_default="on").status_code == 403
    assert "new" not in statuses(club, "dictionaries")
    assert send("director", b"trail\nquartz", previewed=previewed, as_default="on").status_code == 302
    assert statuses(club, "dictionaries")["new"] == "default"


def test_an_encoding_can_be_chosen_for_a_list_that_begins_like_a_picture(club):
    assert "choose its encoding" in club.referee.upload("/dictionaries", name="B", file=file(b"BMX")).json()["detail"]
    assert club.referee.upload("/dictionaries", name="B", file=file(b"BMX"), encoding="utf-8").json()["words"] == 1


@pytest.mark.parametrize("slug", ["default", "ours"])
def test_a_download_has_the_lists_hash_and_is_audited(club, slug):
    text = club.referee.get(f"/dictionaries/{slug}/words.txt").content
    assert hashlib.sha256(text).hexdigest() == club.viewer.get(f"/dictionaries/{slug}").json()["sha256"]
    assert club.viewer.get("/events").json()["results"][-1]["type"] == "dictionary_downloaded"


def verify(export, words):
    report = io.StringIO()
    key = json.loads(export.read_bytes().splitlines()[-1])["certificate"]["key"]
    call_command("verify", export, key=key, words=str(words), stdout=report)
    return report.getvalue()


def test_a_file_that_now_gives_more_words_still_verifies_a_game_of_the_first_release():
    assert "verdicts were checked" in verify(DATA / "release-1/marked-words.jsonl", MARKED_WORDS)


def test_a_game_verifies_with_the_file_that_was_uploaded_and_with_its_download(club, tmp_path):
    assert club.referee.upload("/dictionaries", name="Now", file=file(MARKED_WORDS.read_bytes())).json()["words"] == 5
    game = club.game(dictionary="now", rules={"judge": "dictionary"}).called()
    game.play("challenges", seat=2, target=1).play("endings", club.referee, reason="Time").play("confirmations")
    export = tmp_path / "game.jsonl"
    export.write_bytes(club.referee.get(f"{game.path}/export").getvalue())
    download = tmp_path / "download.txt"
    download.write_bytes(club.referee.get("/dictionaries/now/words.txt").content)
    assert "verdicts were checked" in verify(export, MARKED_WORDS)
    assert "verdicts were checked" in verify(export, download)


def confirmed_sets(club):
    return {each["slug"] for each in club.viewer.get("/tile-sets").json()["results"] if each["confirmed"]}


def test_the_built_in_tile_set_is_a_guess_until_a_director_confirms_it(club, other_club):
    assert confirmed_sets(club) == {"ours"}
    assert equipment_of_a_game(club, "tile_set_confirmed") is False
    assert equipment_of_a_game(club, "tile_set_confirmed", tile_set="ours") is True

    for _ in range(2):
        assert club.director.post("/tile-sets/default/confirmations", {}).json()["confirmed"] is True
    assert (confirmed_sets(club), confirmed_sets(other_club)) == ({"default", "ours"}, set())
    assert equipment_of_a_game(club, "tile_set_confirmed") is True

    club.signed_in("director").post("/club/tiles/default/confirm", {"confirmed": "false"})
    assert equipment_of_a_game(club, "tile_set_confirmed") is False
    said = club.director.get("/events?type=tile_set_confirmed").json()["results"]
    assert [event["data"]["confirmed"] for event in said] == [True, False]
    assert other_club.director.post("/tile-sets/ours/confirmations", {}).status_code == 404
