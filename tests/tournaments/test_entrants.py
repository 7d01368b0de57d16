import csv
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.api import problem
from tests.support.tournament import ApiTournament

ROSTERS = Path(__file__).parents[1] / "data" / "rosters"
EXPECTED = json.loads((ROSTERS / "expected.json").read_text())


def upload(cup, content, query="", **fields):
    return cup.api.upload(f"{cup.path}/imports{query}", file=SimpleUploadedFile("roster", content), **fields)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_roster_imported_twice_gives_its_entrants_once(club, name):
    cup, content = ApiTournament(club, players=0), (ROSTERS / name).read_bytes()
    preview = upload(cup, content, "?dry_run=true")
    assert (preview.status_code, cup.read("entrants")) == (200, [])
    first, second = upload(cup, content).json()["entrants"], upload(cup, content).json()["entrants"]
    for rows in (preview.json()["entrants"], first, second, cup.read("entrants")):
        assert [[row["name"], row["group"]] for row in rows] == EXPECTED[name]
    assert [row["id"] for row in first] == [row["id"] for row in second]
    assert {row["new"] for row in first} - {row["new"] for row in second} == {True}


def test_an_unclear_column_is_listed_and_can_be_chosen(club):
    cup, content = ApiTournament(club, players=0), b"Home,Away\nAnn Lee,Bo Day\nCy Fox,Di Orr\n"
    assert upload(cup, content).json()["columns"] == ["Home", "Away"]
    assert [row["name"] for row in upload(cup, content, name_column="Away").json()["entrants"]] == ["Bo Day", "Di Orr"]


def test_namesakes_are_two_players_and_both_persist_across_tournaments(club):
    first, second = ApiTournament(club, players=0), ApiTournament(club, players=0)
    ids = [{cup.do("entrants", name="Sam Lee")["id"] for _ in range(2)} for cup in (first, second)]
    assert len(ids[0]) == 2
    assert ids[0] == ids[1]


def test_a_group_sits_apart_and_is_not_named_in_the_log(club):
    cup = ApiTournament(club, players=2, table_size=2)
    family = {cup.do("entrants", name=name, group=group)["id"] for name, group in (("Al", "Lees"), ("Bo", "LEES"))}
    for _ in range(8):
        assert family not in [set(table["entrants"]) for table in cup.do("rounds")["tables"]]
    assert "lees" not in json.dumps(cup.read("events")).lower()


def test_leaving_and_returning_earns_nothing(club):
    cup = ApiTournament(club, players=5, table_size=2)
    away = {"entrants": cup.entrants[:1]}
    cup.do("withdrawals", entrant=cup.entrants[0])
    assert problem(cup.send("withdrawals", entrant=cup.entrants[0])) == (409, "already_withdrawn")
    cup.play_round()
    cup.do("returns", entrant=cup.entrants[0])
    cup.next_round()
    assert cup.points(away) == [0]


def test_a_full_tournament_takes_nobody_and_writes_nothing(club):
    cup = ApiTournament(club, players=1)
    names = "Name\n" + "".join(
        f"Player {chr(65 + at % 26)}{chr(97 + at // 26 % 26)}{'xy'[at // 676]}\n" for at in range(1000)
    )
    assert problem(upload(cup, names.encode())) == (409, "too_many_entrants")
    assert len(cup.read("entrants")) == 1


def test_a_preview_that_is_asked_for_wrongly_imports_nobody(club):
    cup = ApiTournament(club, players=0)
    assert (
        problem(upload(cup, b"Ann Lee", "?dryrun=true"))
        == problem(upload(cup, b"Ann Lee", dry_run="true"))
        == (400, "malformed")
    )
    assert cup.read("entrants") == []


def test_a_check_in_does_not_undo_a_withdrawal(club):
    cup = ApiTournament(club, players=1)
    cup.do("withdrawals", entrant=cup.entrants[0])
    assert problem(cup.send("check-ins", entrant=cup.entrants[0])) == (409, "already_withdrawn")


def test_a_line_can_be_one_name_and_a_curly_apostrophe_is_no_new_player(club):
    cup = ApiTournament(club, players=0)
    for text in ("Smith, John\nO'Neill, Mae\n", "Smith, John\nO’Neill, Mae\n"):
        assert [row["line"] for row in upload(cup, text.encode(), name_column="whole line").json()["entrants"]] == [
            1,
            2,
        ]
    assert [row["name"] for row in cup.read("entrants")] == ["Smith, John", "O'Neill, Mae"]


def test_an_entrant_who_keeps_score_is_the_same_player(club):
    cup = ApiTournament(club, players=1)
    sue = cup.do("entrants", name="Sue", group="Hill School")["id"]
    [table] = cup.next_round()
    sent = cup.holder(1).post(f"/games/{table['game']}/summonses", {"seat": 1}, Scorekeeper="Sue")
    assert sent.json()["events"][0]["actor"] == {"kind": "table", "id": sue}


def test_the_standings_csv_tells_namesakes_with_no_group_apart(club):
    cup = ApiTournament(club, players=0)
    upload(cup, b"Sam Lee\nSam Lee")
    rows = csv.DictReader(cup.api.get(f"{cup.path}/standings.csv").getvalue().decode().splitlines())
    assert {(row["name"], row["display_name"]) for row in rows} == {
        ("Sam Lee", "Sam Lee (#1)"),
        ("Sam Lee", "Sam Lee (#2)"),
    }
