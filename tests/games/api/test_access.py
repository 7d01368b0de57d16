import pytest

from clubs.models import Token
from clubs.people import change_access, change_role
from eventlog.facts import OPERATOR
from tests.support.api import Api, problem


@pytest.mark.parametrize("token", [None, "kfp_wrong", "kfl_wrong", "kfl_" + "A" * 44, "é"])
def test_a_missing_or_unknown_token_is_401(db, token):
    answer = Api(token).get("/games")
    assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_one_club_never_sees_anothers_data(club, other_club):
    game, outsider = club.game().play("summonses", seat=1), other_club.director
    club.referee.post("/tile-sets", {"name": "Ours", "tiles": "A" * 12, "cards": []})
    for path in ("", "/events", "/sheet", "/export", "/tokens"):
        assert problem(outsider.get(game.path + path)) == (404, "unknown_game")
    assert game.send("voidings", {"reason": "Spite"}, by=outsider).status_code == 404
    assert outsider.get("/games").json()["results"] == outsider.get("/cases").json()["results"] == []
    assert {event["stream"] for event in outsider.get("/events").json()["results"]} == {other_club.record.stream}
    assert problem(outsider.post("/games", {"players": ["A", "B"], "tile_set": "ours"})) == (422, "unknown_tile_set")


def test_a_tables_token_opens_its_own_game_and_nothing_else(club):
    game, other = club.game(), club.game()
    assert game.table.get("/link").json() == {"game": game.id, "seat": None, "tournament": None}
    assert game.table.get(other.path).status_code == 404
    for path in ("/games", "/cases", "/events", f"{game.path}/tokens"):
        assert game.table.get(path).status_code == 403


def test_a_replaced_token_stops_working(club):
    game = club.game()
    assert club.referee.get(f"{game.path}/tokens").json() == game.created["tokens"]
    new = club.referee.post(f"{game.path}/tokens").json()["table"]
    assert (game.table.get(game.path).status_code, Api(new).get(game.path).status_code) == (401, 200)


def test_a_viewer_only_reads(club):
    assert club.viewer.post("/games", {"players": ["Sue", "Bob"]}).status_code == 403
    assert club.game().send("draws", {"tiles": "NOSEHRATIL"}, by=club.viewer).status_code == 403


def test_a_token_is_stored_hashed_and_falls_with_its_owner(club):
    game = club.game()
    assert club.referee.token not in str(list(Token.objects.values()))
    change_role(club.people["referee"], OPERATOR, "scorekeeper")
    assert game.send("pauses", {"reason": "Tea"}, by=club.referee).status_code == 403
    change_access(club.people["referee"], OPERATOR, active=False)
    assert club.referee.get("/games").status_code == 401


def test_the_log_names_nobody(club):
    game = club.game("Zoë Arden", "Bob")
    game.send("draws", {"tiles": "NOSEHRATIL"}, Scorekeeper="Zo%C3%AB%20Arden")
    assert game.events()[-1]["actor"] == {"kind": "table", "id": game.created["seats"][0]["player"]}
    feed = club.viewer.get("/events").text
    assert game.id in feed
    assert "Arden" not in feed
