"""Whole games over real HTTP. Each step of a file sends a command, and may expect a status and values of the game."""

import json
from pathlib import Path

import pytest

from eventlog.streams import verify_stream
from games.models import GameRow
from tests.support.server import LiveGame


def summary(game):
    values = {key: game[key] for key in ("phase", "paused", "round", "pouch", "deck")}
    for key in ("points", "cards", "bust", "total", "place"):
        values[key] = [seat[key] for seat in game["seats"]]
    holders = [seat["seat"] for seat in game["seats"] if seat["lightning"]]
    return values | {
        "lightning": holders[0] if holders else None,
        "orange": "".join(tile["letter"] for tile in game["board"] if tile["side"] == "orange"),
        "calls": [[call[key] for key in ("seat", "word", "status", "points")] for call in game["calls"]],
        "cases": sorted(case["kind"] for case in game["cases"]),
    }


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.json")), ids=lambda path: path.stem)
def test_a_scenario_gives_its_expected_values(live_club, path):
    scenario = json.loads(path.read_text())
    game, marks = LiveGame(live_club, scenario["game"]), {}
    for step in scenario["steps"]:
        before, body = game.state(), dict(step["body"])
        if "case" in body:
            body["case"] = {case["kind"]: case["id"] for case in reversed(before["cases"])}[body["case"]]
        if "to" in body:
            body["to"] = marks[body["to"]]
        sender = game.referee if step.get("as") == "referee" else game.table
        answer = sender.post(f"{game.path}/{step['send']}", json=body)
        after = game.state()
        marks[step.get("mark")] = after["version"]

        assert answer.status_code == step.get("status", 201), (step, answer.text)
        assert answer.status_code == 201 or after == before
        expected = step.get("expect", {})
        assert {key: summary(after)[key] for key in expected} == expected, step
    live_club.server.inside(lambda: verify_stream(game.id))


def test_the_games_just_played_verify_and_rebuild(server, live_club):
    game = live_club.game().called().play("challenges", seat=2, target=1)
    client = live_club.client()
    before = client.get("/games").json(), client.get("/cases").json()
    assert "Verified" in server.run("verify").stdout
    server.inside(lambda: GameRow.objects.filter(pk=game.id).delete())
    assert client.get("/cases").json() != before[1]
    server.run("rebuild")
    assert (client.get("/games").json(), client.get("/cases").json()) == before
