import csv
import io

import pytest

from eventlog.facts import EVENT_TYPES
from tests.eventlog.test_append_only import drop_triggers, sql
from tests.support.evening import Evening


def trail(club, **filters):
    text = club.signed_in("scorekeeper").get("/audit.csv", filters).getvalue().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_every_type_of_event_has_a_sentence(db):
    rows = trail(Evening().club)
    assert {row["type"] for row in rows} == set(EVENT_TYPES)
    assert not [
        row for row in rows if "someone" in row["what"] or "cannot be read" in row["what"] or row["chain"] != "intact"
    ]


def test_a_ruling_shows_who_what_and_why(club):
    game = club.game().called().play("challenges", seat=2, target=1)
    game.play("rulings", by=club.referee, case=7, choice="invalid", reason="House list")
    [ruling] = trail(club, kind="cases", person=club.people["referee"].pk)
    assert [ruling[key] for key in ("where", "who", "what", "why")] == [
        *("Table 1", "Referee", "The referee ruled: NOSE is invalid, against the word list", "House list")
    ]


def test_the_player_filter_keeps_what_names_that_player(club):
    game, _ = club.game().example_round(), club.game("Ana", "Kit").example_round()
    assert [row["what"] for row in trail(club, player=game.created["seats"][1]["player"])] == [
        *("Started a table game for Sue and Bob", "Bob drew 5 tiles", "Bob called HORSE"),
        *("Bob scored 35 for HORSE", "Bob flipped 2 tiles to orange"),
    ]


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
