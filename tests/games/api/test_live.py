"""Races, sockets and long polls, on real connections."""

import csv
import json
import socket as sockets
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from web.sockets import STALLED_SECONDS


def race(server, game, headers):
    start = threading.Barrier(8)

    def call(_):
        with server.client(game.tokens["table"]) as client:
            client.get(game.path)
            start.wait()
            return client.post(f"{game.path}/calls", json={"seat": 1, "word": "NOSE"}, headers=headers)

    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(call, range(8)))


@pytest.mark.both_databases
@pytest.mark.parametrize(("headers", "statuses"), [({}, [201] + [409] * 7), ({"Idempotency-Key": "k"}, [201] * 8)])
def test_eight_connections_racing_with_one_call_write_it_once(server, live_club, headers, statuses):
    game = live_club.game().play("draws", tiles="NOSEHRATIL")
    assert sorted(answer.status_code for answer in race(server, game, headers)) == statuses
    assert [event["type"] for event in game.events()].count("word_called") == 1


def frame(socket):
    return json.loads(socket.recv(10))


@pytest.mark.both_databases
def test_a_socket_resumes_after_a_version_and_then_is_live(server, live_club):
    game = live_club.game().called()
    with server.socket(f"/ws/v1/games/{game.id}?after=4", game.tokens["table"]) as socket:
        assert [event["seq"] for event in frame(socket)["events"]] == [5, 6]
        game.play("scores", seat=1)
        live = frame(socket)
        assert [event["seq"] for event in live["events"]] == [7, 8]
        assert live["game"] == game.table.get(game.path).json()


def test_each_watcher_of_one_command_gets_the_game_as_its_own_token_sees_it(server, live_club):
    game = live_club.game(mode="online")
    tokens = [*game.tokens["seats"], live_club.tokens["viewer"], live_club.tokens["referee"]]
    with ExitStack() as stack:
        watchers = [stack.enter_context(server.socket(f"/ws/v1/games/{game.id}", token)) for token in tokens]
        for socket in watchers:
            frame(socket)
        game.play("draws", by=server.client(tokens[0]))
        seen = [frame(socket)["game"] for socket in watchers]
    assert seen == [server.client(token).get(game.path).json() for token in tokens]
    assert len({json.dumps(each["actions"]) for each in seen}) == 4


@pytest.mark.both_databases
def test_watchers_miss_nothing_in_a_burst(server, live_club):
    game = live_club.game()
    with ExitStack() as stack:
        tokens = [live_club.tokens[role] for role in ("viewer", "referee") * 3]
        watchers = [stack.enter_context(server.socket(f"/ws/v1/games/{game.id}", token)) for token in tokens]
        for _ in range(20):
            game.play("draws", tiles="NOSEHRATIL").play("redraws")
        for socket in watchers:
            seen = []
            while len(seen) < 101:
                seen += frame(socket)["events"]
            assert seen == game.events()


@pytest.mark.parametrize(("token", "code"), [("wrong", 4401), (None, 4401), ("another table's", 4404)])
def test_a_socket_without_the_right_token_is_told_why_and_closed(server, live_club, token, code):
    token = live_club.game().tokens["table"] if code == 4404 else token
    with server.socket(f"/ws/v1/games/{live_club.game().id}", token) as socket:
        assert frame(socket)["status"] == code - 4000
        with pytest.raises(ConnectionClosed) as closed:
            frame(socket)
    assert closed.value.rcvd.code == code


@pytest.mark.both_databases
def test_replacing_a_token_closes_its_socket(server, live_club):
    game = live_club.game()
    with server.socket(f"/ws/v1/games/{game.id}", game.tokens["table"]) as socket:
        frame(socket)
        game.play("tokens", by=game.referee)
        assert frame(socket)["code"] == "bad_token"


@pytest.mark.both_databases
def test_long_polls_hold_no_thread_and_answer_with_the_next_event(server, live_club):
    game = live_club.game()

    def poll(_):
        with server.client(game.tokens["table"]) as client:
            return client.get(f"{game.path}/events", params={"after": 1, "wait": 25})

    with ThreadPoolExecutor(20) as pool:
        polls = [pool.submit(poll, number) for number in range(20)]
        assert game.table.get(f"{game.path}/events", params={"after": 1, "wait": 0.5}).json()["results"] == []
        assert not any(each.done() for each in polls)
        game.play("summonses", seat=1)
        assert {each.result().json()["results"][0]["type"] for each in polls} == {"referee_summoned"}


def test_a_watcher_that_stops_reading_is_dropped_while_another_misses_nothing(server, live_club):
    game, path = live_club.game(), "/ws/v1/games/{}?after=1"
    filler = {"name": "adjustments", "body": {"seat": 1, "points": 1, "reason": "\N{GRINNING FACE}" * 500}}
    with sockets.socket() as narrow, server.socket(path.format(game.id), game.tokens["table"]) as reader:
        narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", server.port))
        with connect(f"ws://127.0.0.1{path.format(game.id)}", sock=narrow, max_queue=1, max_size=None) as stalled:
            stalled.send(json.dumps({"token": game.tokens["table"]}))
            heard = 0
            for sent in range(100, 6001, 100):  # some 14 MB, more than the buffers between hold
                game.play("batches", by=game.referee, commands=[filler] * 100)
                while heard < sent:
                    heard += len(frame(reader)["events"])
            time.sleep(STALLED_SECONDS + 2)
            with pytest.raises(ConnectionClosed):
                while True:
                    heard -= len(frame(stalled)["events"])
    assert heard > 0


@pytest.mark.both_databases
def test_a_long_answer_arrives_whole(server):
    club = server.new_club()
    game, filler = club.game(), {"name": "adjustments", "body": {"seat": 1, "points": 1, "reason": "x" * 500}}
    for _ in range(35):
        game.play("batches", by=game.referee, commands=[filler] * 100)
    lines = club.signed_in("Ravi").get("/audit.csv", params={"game": game.id}).text.splitlines()
    assert [int(row["seq"]) for row in csv.DictReader(lines)] == list(range(1, 3502))
