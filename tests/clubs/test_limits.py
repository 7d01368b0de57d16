"""Rates, sockets, other sites, and the feed under many writers."""

import asyncio
import json
import re
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.asyncio.client import connect

from games.rules.commands import Adjust
from games.services import changes
from tests.support.api import Api, problem
from tests.support.table import Table
from web.limits import MOST_SOCKETS


def test_a_token_over_its_rate_is_told_when_to_retry_and_stops_nobody_else(club, settings):
    settings.RATE_PER_TOKEN = 3
    answers = [club.viewer.get("/games") for _ in range(4)]
    assert [each.status_code for each in answers] == [200, 200, 200, 429]
    assert 1 <= int(answers[-1]["Retry-After"]) <= 20
    assert club.referee.get("/games").status_code == 200


def test_an_address_over_its_rate_is_refused_before_its_token_is_looked_at(db, settings):
    settings.RATE_PER_ADDRESS = 2
    guesser = Api("guess").client
    answers = [guesser.get("/api/v1/games", REMOTE_ADDR="192.0.2.7") for _ in range(3)]
    assert [problem(each)[1] for each in answers] == ["bad_token", "bad_token", "rate_limited"]


def test_another_site_may_send_a_token_and_never_a_cookie(club, client, settings):
    asking = {"Origin": "https://scores.example", "Access-Control-Request-Method": "POST"}
    allowed = client.options("/api/v1/games", headers=asking).headers
    assert (
        allowed["Access-Control-Allow-Origin"] == "*" and "idempotency-key" in allowed["Access-Control-Allow-Headers"]
    )
    assert "Access-Control-Allow-Credentials" not in allowed
    assert "Access-Control-Allow-Origin" not in client.get("/sign-in", headers=asking).headers
    settings.CORS_ALLOW_ALL_ORIGINS, settings.CORS_ALLOWED_ORIGINS = False, ["https://ours.example"]
    assert "Access-Control-Allow-Origin" not in client.options("/api/v1/games", headers=asking).headers


def test_a_game_at_its_limit_of_events_can_only_be_voided(club, monkeypatch):
    game = club.game().called()
    monkeypatch.setattr(changes, "MOST_EVENTS", 6)
    assert problem(game.send("scores", {"seat": 1})) == (409, "game_too_long")
    game.play("voidings", by=club.referee, reason="Too long")


def test_a_correction_is_held_to_the_limit_of_events_too(club, monkeypatch):
    game = club.game().called()
    monkeypatch.setattr(changes, "MOST_EVENTS", 6)
    assert problem(game.send("corrections", {"seat": 1, "word": "NOSH"})) == (409, "game_too_long")


def test_a_list_that_every_moment_of_a_game_copies_has_a_limit(club, monkeypatch):
    monkeypatch.setattr(changes, "MOST_OF_A_KIND", 1)
    game = club.game().example_round().play("corrections", order=[2, 1])
    assert problem(game.send("corrections", {"order": [1, 2]})) == (409, "game_too_long")
    game.play("draws", tiles="NOSEHRATIL").play("calls", seat=1, word="RAT", early=True)
    assert problem(game.send("calls", {"seat": 1, "word": "TAR", "early": True})) == (409, "game_too_long")
    game.play("calls", seat=1, word="NOSE")


def test_the_memory_of_a_game_grows_only_as_its_events_do():
    def bytes_held(adjustments):
        tracemalloc.start()
        table = Table()
        for _ in range(adjustments):
            table.referee(Adjust(seat=1, points=1, reason="Again"))
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return held

    assert bytes_held(4000) < 8 * bytes_held(1000)  # with a list copied at each, it is 16 times


def test_a_token_holds_only_so_many_sockets(server, live_club):
    game = live_club.game()

    async def crowd():
        sockets, frames = [], []
        for _ in range(MOST_SOCKETS + 1):
            sockets.append(await connect(f"ws://127.0.0.1:{server.port}/ws/v1/games/{game.id}?after=1", proxy=None))
            await sockets[-1].send(json.dumps({"token": game.tokens["table"]}))
            frames.append(json.loads(await sockets[-1].recv()))
        await asyncio.gather(*(socket.close() for socket in sockets))
        return [frame.get("code") for frame in frames]

    assert asyncio.run(crowd()) == [None] * MOST_SOCKETS + ["too_many_sockets"]


@pytest.mark.both_databases
def test_revoking_a_token_closes_its_socket(server, live_club):
    game, pages = live_club.game(), live_club.signed_in("Vi")
    with server.socket(f"/ws/v1/games/{game.id}", live_club.tokens["viewer"]) as socket:
        socket.recv(10)
        pages.post(re.search(r"/club/tokens/\S+/revoke", pages.get("/club/tokens").text)[0])
        assert json.loads(socket.recv(10))["detail"] == "That token has been revoked."


@pytest.mark.both_databases
def test_a_reader_of_the_feed_sees_each_of_eight_writers_events_once(live_club):
    reader = live_club.client()
    cursor, seen = reader.get("/events?after=now").json()["cursor"], []

    def write(_):
        game = live_club.game()
        for _ in range(10):
            game.play("draws", tiles="NOSEHRATIL").play("redraws")
        return game

    with ThreadPoolExecutor(8) as pool:
        writers = [pool.submit(write, number) for number in range(8)]
        while len(seen) < 8 * 51:
            page = reader.get("/events", params={"after": cursor, "wait": 20, "limit": 7}).json()
            assert page["results"]
            cursor, seen = page["cursor"], seen + page["results"]
    for game in (writer.result() for writer in writers):
        assert [event for event in seen if event["stream"] == game.id] == game.events()
    assert reader.get("/events", params={"after": cursor}).json()["results"] == []


def test_a_cursor_past_the_end_of_the_feed_is_refused(club):
    assert problem(club.viewer.get("/events", after=999)) == (422, "bad_cursor")
