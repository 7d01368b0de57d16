"""Online games on a real server, with its real worker."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from tests.support.api import problem
from tests.support.server import ROOT, eventually

WORDS = ROOT / "clubs/data/default-words.txt.gz"


def seats_of(server, game):
    return [server.client(token) for token in game.tokens["seats"]]


def on_the_timer(club, seconds):
    """Seat 1 has called, and has started the timer on seat 2, whose word is returned too."""
    game = club.game(mode="online", rules={"drop_seconds": 0, "timer_seconds": seconds, "challenge_seconds": 99})
    sue, bob = seats_of(club.server, game)
    letters = "".join(tile["letter"] for tile in game.play("draws", sue).play("draws", bob).state()["board"]).replace(
        "*", ""
    )
    return game.play("calls", sue, word=letters[:3]).play("timers", sue), bob, letters[:4]


def of_type(game, kind):
    return [event for event in game.events() if event["type"] == kind]


def seconds_between(first, second):
    return (datetime.fromisoformat(second["at"]) - datetime.fromisoformat(first["at"])).total_seconds()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_bots_finish_a_game_that_verifies(server, live_club, tmp_path, players):
    game = live_club.game(
        *("Sue", "Bob", "Ana", "Kit")[:players], mode="online", rules={"drop_seconds": 0, "challenge_seconds": 1}
    )
    program = [sys.executable, ROOT / "examples/bot.py", server.url]
    bots = [
        subprocess.Popen([*program, token, WORDS], stdout=subprocess.PIPE, text=True) for token in game.tokens["seats"]
    ]
    try:
        [printed] = {bot.communicate(timeout=120)[0] for bot in bots}
    finally:
        for bot in bots:
            bot.kill()
    assert printed.split() == [str(seat[key]) for seat in game.state()["seats"] for key in ("place", "name", "total")]
    assert game.state()["ended_by"] in ("pouch", "no_sweeps")  # by chance, the last tiles may spell nothing
    assert all(seat["total"] > 0 for seat in game.state()["seats"])
    (tmp_path / "game.jsonl").write_bytes(game.referee.get(f"{game.path}/export").content)
    assert "Verified" in server.run("verify", str(tmp_path / "game.jsonl"), "--words", "default").stdout


@pytest.mark.both_databases
def test_a_silent_player_busts_at_the_deadline_once(server, live_club):
    game, _, _ = on_the_timer(live_club, 1)
    [bust] = eventually(lambda: of_type(game, "player_busted"))
    assert (bust["data"]["seat"], bust["data"]["cause"], bust["actor"]["kind"]) == (2, "timeout", "server")
    assert seconds_between(of_type(game, "timer_started")[0], bust) >= 1
    eventually(lambda: server.health()["worker"] == "ok")


@pytest.mark.both_databases
def test_a_call_racing_the_deadline_has_exactly_one_outcome(live_club):
    def race(delay):
        game, bob, word = on_the_timer(live_club, 1)
        time.sleep(delay)
        status = bob.post(f"{game.path}/calls", json={"word": word}).status_code
        time.sleep(1)
        calls, busts = of_type(game, "word_called"), of_type(game, "player_busted")
        assert (status, len(calls), len(busts)) in ((201, 2, 0), (409, 1, 1))
        assert (status == 201) == (seconds_between(of_type(game, "timer_started")[0], [*calls, *busts][-1]) < 1)

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(race, [0.9 + step * 0.015 for step in range(10)]))


def test_a_server_killed_in_mid_countdown_gives_a_fresh_clock(own_server):
    game, _, _ = on_the_timer(own_server.start().new_club(), 3)
    own_server.stop(kill=True)
    time.sleep(3)
    own_server.start()
    [bust] = eventually(lambda: of_type(game, "player_busted"))
    assert seconds_between(of_type(game, "clock_restarted")[-1], bust) >= 3


def test_a_game_that_everybody_leaves_ends_by_itself(live_club):
    live_club.client().post("/tile-sets", json={"name": "Small", "tiles": "A" * 12, "cards": []})
    quick = {"drop_seconds": 0, "idle_seconds": 1, "timer_seconds": 1, "challenge_seconds": 1}
    game = live_club.game(mode="online", tile_set="small", rules=quick)
    eventually(lambda: game.state()["phase"] == "finished", 60)
    assert (game.state()["ended_by"], game.state()["round"]) == ("no_sweeps", 5)


def test_a_seat_acts_only_for_itself_and_staff_cannot_play(server, live_club):
    game, other = live_club.game(mode="online"), live_club.game(mode="online")
    sue = seats_of(server, game)[0]
    assert problem(sue.post(f"{game.path}/draws", json={"seat": 2})) == (403, "not_your_seat")
    assert problem(game.referee.post(f"{game.path}/draws", json={"seat": 2})) == (403, "not_permitted")
    assert {sue.get(other.path + part).status_code for part in ("", "/events", "/sheet", "/export")} == {404}


def values_in(value):
    """Every list of card values that a JSON answer gives to a seat."""
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for key, each in members for found in ([each] if key == "values" and each else values_in(each))]


def test_nothing_shows_the_seed_or_a_cards_value_before_the_end(server):
    live_club = server.new_club()  # so that its feed holds no finished game
    live_club.client().post("/tile-sets", json={"name": "Rich", "tiles": "A1" * 30, "cards": [17, 18, 19] * 4})
    game = live_club.game(mode="online", tile_set="rich", rules={"drop_seconds": 0, "challenge_seconds": 99})
    sue, bob = seats_of(server, game)
    pages, seen = live_club.signed_in("Dee"), []
    with server.socket(f"/ws/v1/games/{game.id}", game.tokens["seats"][0]) as socket:
        for seat, name, body in (
            *((sue, "draws", {}), (bob, "draws", {}), (sue, "calls", {"word": "AAA"}), (bob, "calls", {"word": "ZZZ"})),
            *((bob, "busts", {"cause": "pass"}), (bob, "acceptances", {"target": 1}), (sue, "cards", {"values": [1]})),
        ):
            seen.append(seat.post(f"{game.path}/{name}", json=body).text)
            for reader in (sue, game.referee):
                seen += [
                    reader.get(game.path + part).text for part in ("", "/events", "/sheet", "/tokens", "?version=1")
                ]
                seen += reader.get(f"{game.path}/export").text.splitlines()
        seen += [game.referee.get(path).text for path in ("/games", "/events", "/cases")]
        while json.loads(frame := socket.recv(10))["game"]["version"] < game.state()["version"]:
            seen.append(frame)
        seen.append(frame)
    html = [
        pages.get(path).text
        for path in (game.path, f"/watch/{game.id}", f"/audit?game={game.id}", "/audit.csv", "/tables")
    ]
    assert game.state()["seats"][0]["cards"] == 3
    assert not values_in([json.loads(text) for text in seen])
    assert not any("revealed cards" in text or '<th scope="row">Cards' in text for text in html)

    game.play("endings", by=game.referee, reason="Enough")
    assert [len(values) for values in values_in(game.state())] == [3]
    assert '<th scope="row">Cards' in pages.get(game.path).text
    seed = of_type(game, "game_finished")[0]["data"]["seed"]
    assert not any(seed in text for text in [*seen, *html, server.output])
