"""Two web processes and a worker, on PostgreSQL and a Redis that the test may stop."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from redis import Redis

from tests.games.test_online import of_type, on_the_timer
from tests.support.server import OwnRedis, Server, eventually, free_port, postgresql_url

pytestmark = pytest.mark.server
WELL = {"database": "ok", "channel_layer": "ok", "worker": "ok", "disk": "ok"}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with (
        OwnRedis() as redis,
        Server(tmp_path_factory.mktemp("cluster"), postgresql_url(), REDIS_URL=redis.url) as first,
        first.twin() as second,
    ):
        yield first.start().new_club(), first, second.start(), redis


def wait_for_event(socket, kind):
    """Well inside the 20-second heartbeat, so that only news can have brought it."""
    while kind not in [event["type"] for event in json.loads(socket.recv(8))["events"]]:
        pass


def test_a_command_sent_to_one_reaches_a_watcher_on_the_other(cluster):
    club, _, second, _ = cluster
    eventually(lambda: second.health() == WELL)
    game = club.game()
    with second.socket(f"/ws/v1/games/{game.id}", game.tokens["table"]) as socket:
        wait_for_event(socket, "game_created")
        game.play("summonses", seat=1)
        wait_for_event(socket, "referee_summoned")
        game.play("tokens", by=game.referee)
        assert json.loads(socket.recv(8))["code"] == "bad_token"


def test_commands_racing_through_both_stay_in_one_order(cluster):
    club, first, second, _ = cluster
    game, clients = club.game(), [each.client(club.tokens["referee"]) for each in (first, second)]

    def adjust(number):
        body = {"seat": 1, "points": 1, "reason": str(number)}
        return clients[number % 2].post(f"{game.path}/adjustments", json=body).json()

    with ThreadPoolExecutor(8) as pool:
        answers = sorted(pool.map(adjust, range(80)), key=lambda answer: answer["game"]["version"])
    assert [answer["game"]["seats"][0]["points"] for answer in answers] == list(range(1, 81))
    assert [answer["events"][0] for answer in answers] == game.events()[1:]
    first.run("verify")


def check_that_play_goes_on(club, watched_at):
    game, _, _ = on_the_timer(club, 2)
    with watched_at.socket(f"/ws/v1/games/{game.id}", game.tokens["seats"][0]) as socket:
        wait_for_event(socket, "player_busted")
    assert len(of_type(game, "player_busted")) == 1


def test_games_go_on_while_redis_is_away_and_after_it_is_back(cluster):
    club, _, second, redis = cluster
    game = club.game()
    with second.socket(f"/ws/v1/games/{game.id}", game.tokens["table"]) as socket:
        wait_for_event(socket, "game_created")
        redis.stop()
        try:
            game.called()
            wait_for_event(socket, "word_called")
            assert second.health() == WELL | {"channel_layer": "down", "worker": "down"}
            check_that_play_goes_on(club, second)
        finally:
            redis.start()
        eventually(lambda: second.health() == WELL, 60)
        game.play("scores", seat=1)
        wait_for_event(socket, "word_scored")
    check_that_play_goes_on(club, second)


def test_a_watcher_misses_nothing_when_the_layers_subscriptions_are_cut(cluster):
    club, _, second, redis = cluster
    game = club.game()
    with second.socket(f"/ws/v1/games/{game.id}", game.tokens["table"]) as socket, Redis.from_url(redis.url) as client:
        wait_for_event(socket, "game_created")
        assert client.client_kill_filter(_type="pubsub")
        game.called()
        wait_for_event(socket, "word_called")
    eventually(lambda: second.health() == WELL, 60)


def test_deadlines_fire_with_the_worker_killed(cluster):
    club, first, second, _ = cluster
    first.stop_worker()
    check_that_play_goes_on(club, second)
    eventually(lambda: first.health()["worker"] == "down")
    first.start_worker()
    eventually(lambda: first.health() == WELL, 60)


def test_behind_a_tls_proxy_the_deploy_check_is_clean_and_logs_hold_ids_and_no_token(tmp_path):
    hosted = {"KERFLIP_URL": "https://kerflip.example", "KERFLIP_HOSTS": "kerflip.example,127.0.0.1"}
    with Server(tmp_path, KERFLIP_LOG_REQUESTS="1", **hosted) as server:
        assert "no issues" in server.run("check", "--deploy", "--fail-level", "WARNING").stdout
        server.port = free_port()
        club = server.start().new_club()
        assert httpx.get(f"{server.url}/sign-in").headers["Location"].startswith("https://")
        proxied = {"X-Forwarded-Proto": "https", "X-Request-ID": "from-the-proxy", "Host": "kerflip.example"}
        page = httpx.get(f"{server.url}/sign-in", headers=proxied)
        assert int(page.headers["Content-Length"]) == len(page.content)
        assert "Secure" in page.headers["Set-Cookie"] and page.headers["Strict-Transport-Security"]
        club.client().get(f"/games/{club.tokens['referee']}", headers=proxied)
        httpx.get(f"{server.url}/welcome/someone/a-secret", headers=proxied)
        assert "[from-the-proxy] kerflip.requests: GET '/api/v1/games/kfp_[hidden]' 404" in server.output
        assert "a-secret" not in server.output and club.tokens["referee"] not in server.output
