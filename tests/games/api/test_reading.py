import json

import pytest

pytestmark = pytest.mark.both_databases


def test_the_sheet_shows_the_play_that_stands(club):
    game = club.game().example_round().play("draws", tiles="BCDGHLMNPT").play("redraws").example_round()
    game.play("rewinds").play("busts", by=club.referee, seat=2, cause="penalty", reason="Peeked")
    rounds = club.viewer.get(f"{game.path}/sheet").json()["rounds"]
    assert [(each["round"], each["redrawn"]) for each in rounds] == [(1, False), (2, True), (3, False)]
    last = [(cell["word"], cell["points"], cell["bust"], cell["running"]) for cell in rounds[2]["seats"]]
    assert last == [("NOSE", 40, None, 80), ("HORSE", 0, "penalty", 35)]


def follow(api, path):
    found = []
    while path:
        page = api.client.get(path).json()
        found, path = found + page["results"], page["next"]
    return found


def test_pages_of_events_join_up(club):
    game = club.game().example_round()
    assert [event["seq"] for event in follow(club.viewer, f"/api/v1{game.path}/events?after=2&limit=5")] == [
        *range(3, 13)
    ]


def test_the_feed_has_every_stream_in_the_order_written(club):
    first, second = club.game(), club.game()
    first.play("summonses", seat=1)
    events = follow(club.viewer, "/api/v1/events?limit=4")
    assert events[0]["type"] == "club_created"
    assert [(each["stream"], each["seq"]) for each in events[-3:]] == [(first.id, 1), (second.id, 1), (first.id, 2)]


def test_games_are_listed_newest_first_and_filtered(club):
    games = [club.game("Sue", name) for name in ("Bob", "Ana", "Kit")]
    games[0].called()
    assert [each["label"] for each in follow(club.viewer, "/api/v1/games?limit=2")] == ["Table 3", "Table 2", "Table 1"]
    assert [each["id"] for each in follow(club.viewer, "/api/v1/games?phase=scoring")] == [games[0].id]
    ana = games[1].created["seats"][1]["player"]
    assert [each["id"] for each in follow(club.viewer, f"/api/v1/games?player={ana}")] == [games[1].id]


def test_open_cases_follow_rulings_and_rewinds(club):
    game = club.game().called().play("challenges", seat=2, target=1)

    def cases():
        return [(case["game"], case["id"], case["kind"]) for case in club.viewer.get("/cases").json()["results"]]

    assert cases() == [(game.id, 7, "challenge")]
    game.play("rulings", by=club.referee, case=7, choice="valid")
    assert cases() == []
    game.play("rewinds", by=club.referee, reason="Ruled too soon")
    assert cases() == [(game.id, 7, "challenge")]


def test_an_export_is_one_event_a_line(club):
    game = club.game().example_round()
    assert [json.loads(line) for line in game.table.get(f"{game.path}/export").content.splitlines()] == game.events()


def test_a_trailing_slash_is_tolerated_without_a_redirect(club):
    game = club.game()
    assert game.table.get(f"{game.path}/").status_code == 200
    assert game.send("draws/", {"tiles": "NOSEHRATIL"}).status_code == 201
