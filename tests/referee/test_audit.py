import csv
import io
import re

import pytest

from eventlog.facts import EVENT_TYPES
from tests.eventlog.test_append_only import drop_triggers, sql
from tests.support.api import Api
from tests.support.evening import Evening


def trail(club, **filters):
    text = club.signed_in("scorekeeper").get("/audit.csv", filters).getvalue().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_every_type_of_event_has_a_sentence(db):
    rows = trail(Evening().club)
    assert {row["type"] for row in rows} == set(EVENT_TYPES)
    assert [row["what"] for row in rows if "someone" in row["what"] or "cannot be read" in row["what"]] == []
    assert {row["chain"] for row in rows} == {"intact"}


def test_a_ruling_shows_who_what_and_why(club):
    game = club.game().called().play("challenges", seat=2, target=1)
    game.play("rulings", by=club.referee, case=7, choice="invalid", reason="House list")
    [ruling] = trail(club, kind="cases", person=club.people["referee"].pk)
    assert [ruling[key] for key in ("where", "who", "what", "why")] == [
        *("Table 1", "Referee", "The referee ruled: NOSE is invalid, against the word list", "House list")
    ]


@pytest.mark.both_databases
def test_the_player_filter_keeps_what_names_that_player(club):
    game, _ = club.game().example_round(), club.game("Ana", "Kit").example_round()
    assert [row["what"] for row in trail(club, player=game.created["seats"][1]["player"])] == [
        *("Started a table game for Sue and Bob", "Bob drew 5 tiles", "Bob called HORSE"),
        *("Bob scored 35 for HORSE", "Bob flipped 2 tiles to orange"),
    ]


@pytest.mark.both_databases
def test_the_time_filter_is_in_the_readers_zone(club):
    at = club.game().events()[0]["at"][:16]
    reader = club.signed_in("viewer")
    assert b"Started a table game" in reader.get("/audit", {"since": at, "until": at}).content
    reader.cookies["zone"] = "Asia/Tokyo"
    assert b"No event matches" in reader.get("/audit", {"since": at, "until": at}).content
    assert reader.get("/audit", {"since": "noon"}).status_code == 400


def test_a_look_up_is_in_the_trail(club):
    page = club.signed_in("referee").post("/club/words/look-up", {"word": "nose", "dictionary": "default"})
    assert b"NOSE is in Default" in page.content
    assert trail(club)[-1]["what"] == "Looked up NOSE in the word list “default”"


@pytest.mark.both_databases
@pytest.mark.parametrize("change", ["replace(data, '40', '41')", "'not JSON'"])
def test_a_tampered_event_is_marked_and_named(club, change):
    club.game().example_round().play("rewinds")
    drop_triggers()
    sql(f"UPDATE events SET data = {change} WHERE type = 'word_scored' AND seq = 7")
    assert [row["seq"] for row in trail(club) if row["chain"] == "BROKEN"] == ["7"]
    page = club.signed_in("referee").post("/audit/check", follow=True)
    assert b"The chain is broken at 1 event" in page.content and b"Event 7 of stream" in page.content


def test_a_name_that_is_a_formula_is_text_in_every_csv(club):
    club.game("=1+1", "@Bob").called()
    cup = "/tournaments/" + club.director.post("/tournaments", {"name": "-Cup"}).json()["id"]
    club.director.post(f"{cup}/entrants", {"name": "=1+1", "group": "+Club"})
    standings = csv.reader(io.StringIO(club.viewer.get(f"{cup}/standings.csv").getvalue().decode()))
    cells = [cell for row in [*standings, *(row.values() for row in trail(club))] for cell in row]
    assert {"'=1+1", "'+Club", "'-Cup", "'=1+1 called NOSE"} <= set(cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def entries(club, **filters):
    return club.viewer.get("/audit", **filters).json()["results"]


def test_it_opens_on_decisions_and_all_of_play_is_one_link_away(club):
    game = club.game().called().play("challenges", seat=2, target=1)
    game.play("rulings", by=club.referee, case=7, choice="valid").play("draws", tiles="NOSEHRATIL")
    game.play("busts", seat=1, cause="pass").play("busts", by=club.referee, seat=2, cause="penalty", reason="Peeked")
    assert [each["sentence"] for each in entries(club, kind="decisions", game=game.id)] == [
        "Bob bust: a penalty",
        "The referee ruled: NOSE is valid",
    ]
    pages = club.signed_in("viewer")
    first_view = pages.get("/audit").text
    assert "NOSE is valid" in first_view and "Added Referee as a referee" in first_view
    assert "drew 5 tiles" not in first_view and 'href="?kind=all"' in first_view
    assert "drew 5 tiles" in pages.get("/audit?kind=all").text


@pytest.mark.both_databases
def test_it_is_searched_by_word_and_by_reason(club):
    game = (
        club.game().example_round().play("adjustments", by=club.referee, seat=1, points=5, reason='A 100% "FAIR" café')
    )
    game.play("summonses", note="A seat broke")
    assert [each["event"]["type"] for each in entries(club, word=" nose")] == ["word_scored", "word_called"]
    assert entries(club, word="NOS") == entries(club, reason="points") == entries(club, reason=".*") == []
    for typed in ('% "fair"', "CAFÉ"):
        assert [each["event"]["type"] for each in entries(club, reason=typed)] == ["score_adjusted"]
    assert [each["sentence"] for each in entries(club, reason="seat")] == ["The scorekeeper called the referee"]


@pytest.mark.both_databases
def test_its_pages_leave_nothing_out(club):
    game = club.game().example_round()
    page = club.viewer.get("/audit", game=game.id, limit=5).json()
    seen = page["results"]
    while page["next"]:
        page = club.viewer.client.get(page["next"]).json()
        seen += page["results"]
    assert [each["event"] for each in reversed(seen)] == game.events()


def test_an_appeal_that_succeeded_is_not_struck_out(club):
    game = club.game().play("draws", tiles="NOSEHRATIL").play("calls", seat=1, word="NOSE")
    game.play("busts", seat=2, cause="timeout").play("appeals", seat=2)
    game.play("rulings", by=club.referee, case=7, choice="lifted")
    assert [each["event"]["type"] for each in entries(club, game=game.id) if each["struck"]] == ["player_busted"]


def test_a_token_that_a_director_makes_for_someone_else_acts_as_that_person(club):
    ravi = club.people["referee"].pk
    page = club.signed_in("director").post("/club/tokens", {"person": ravi, "role": "referee"})
    by_route = club.director.post("/tokens", {"person": ravi}).json()["token"]
    for token in (re.search(r"kfp_[\w-]+", page.text)[0], by_route):
        club.game().play("pauses", by=Api(token), reason="A break")
        assert entries(club)[0]["actor"]["name"] == "Referee"
    assert club.referee.post("/tokens", {"person": club.people["viewer"].pk}).status_code == 403
    assert (
        club.signed_in("referee")
        .post("/club/tokens", {"person": club.people["viewer"].pk, "role": "viewer"})
        .status_code
        == 403
    )


def test_a_ruling_with_one_key_tells_its_grounds_its_parties_and_its_effect(club):
    game = club.game().play("draws", tiles="NOSEHRATIL").play("calls", seat=1, word="NOSHT")
    game.play("calls", seat=2, word="HORSE").play("challenges", seat=2, target=1)
    game.play("rulings", by=club.referee, case=7, choice="invalid")
    club.director.post("/remarks", {"stream": game.id, "seq": 8, "text": "I saw it"})
    [row] = trail(club, kind="case_settled")
    told = ["Not in the word list", "Bob challenged NOSHT, called by Sue", "Sue bust: lost a challenge"]
    assert [row["why"], row["about"], row["effect"]] == told
    assert re.fullmatch(r"Director, \d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC: I saw it", row["remarks"])
    page = re.sub("</?bdi>|[\u2066-\u2069]", "", club.signed_in("viewer").get("/audit").text)
    assert all(each in page for each in told)
    assert entries(club, kind="case_settled")[0]["reason"] == ""


def test_a_protest_against_case_2_is_not_about_seat_2(club):
    game = club.game().play("adjustments", by=club.referee, seat=1, points=-5, reason="Late")
    game.play("protests", seat=1, against=2)
    assert entries(club, player=game.created["seats"][1]["player"], kind="cases") == []
