"""On PostgreSQL a command is judged by the rows that the last one left. `inside` changes them and sends no news."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import psycopg
import pytest

from clubs.models import Player
from eventlog import store
from eventlog.facts import Actor
from games import services
from games.models import GameRow
from games.rules.commands import CallWord, Pause, Resume
from games.services.notices import Notice, post_notice
from tests.support.server import eventually


@pytest.fixture
def server(distant):
    return distant[0]


@pytest.fixture
def club(server):
    return server.new_club()


@pytest.fixture
def game(club):
    return club.game().play("draws", tiles="NOSEHRATIL")


def elsewhere(server, game, command):
    server.inside(lambda: services.execute(GameRow.objects.get(pk=game.id), Actor("referee", "rosa"), command))


def call(game, by=None, seat=1, **headers):
    return (by or game.table).post(f"{game.path}/calls", json={"seat": seat, "word": "NOSE"}, headers=headers)


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "k"}])
def test_a_command_follows_one_that_another_process_wrote(server, game, headers):
    elsewhere(server, game, CallWord(seat=2, word="HORSE"))
    answer = call(game, **headers)
    assert answer.json()["game"] == game.table.get(game.path).json()
    assert answer.headers["ETag"] == f'"{game.state()["version"]}"'
    assert [event["data"]["word"] for event in game.events() if event["type"] == "word_called"] == ["HORSE", "NOSE"]


def test_a_command_that_another_process_has_ruled_out_is_refused(server, game):
    elsewhere(server, game, Pause(reason="Fire drill"))
    events = game.events()
    answer = call(game)
    assert (answer.status_code, answer.json()["code"]) == (409, "game_paused")
    assert "ETag" not in answer.headers
    assert game.events() == events


def test_a_command_that_another_process_has_made_possible_is_not_refused(server, game):
    game.play(Pause.name, by=game.referee, reason="Fire drill")
    elsewhere(server, game, Resume(reason="All clear"))
    assert call(game).status_code == 201


@pytest.mark.parametrize(("behind", "status"), [(0, 201), (1, 412)])
def test_if_match_is_held_to_the_stored_version(server, game, behind, status):
    elsewhere(server, game, Pause(reason="Fire drill"))
    version = game.state()["version"] - behind
    headers = {"If-Match": f'"{version}"'}
    answer = game.referee.post(f"{game.path}/{Resume.name}", json={"reason": "All clear"}, headers=headers)
    assert answer.status_code == status


def test_a_new_name_is_in_the_next_answer(server, game):
    player = game.state()["seats"][0]["player"]
    server.inside(lambda: Player.objects.filter(pk=player).update(name="Susan"))
    assert call(game).json()["game"]["seats"][0]["name"] == "Susan"


def test_a_new_notice_is_in_the_next_answer(server, game):
    def post():
        club = GameRow.objects.get(pk=game.id).club_id
        with store.writing(club):
            post_notice(club, [game.id], Notice(message="Five minutes"))

    server.inside(post)
    assert call(game).json()["game"]["notice"]["message"] == "Five minutes"


def test_kept_rows_are_closed_to_another_table(club, game):
    assert call(game, by=club.game().table).json()["code"] == "unknown_game"


def test_kept_rows_are_closed_to_another_club(server, game):
    assert call(game, by=server.new_club().client()).json()["code"] == "unknown_game"


def test_a_command_that_waited_long_for_the_lock_is_stamped_after_the_wait(server, game):
    club = server.inside(lambda: GameRow.objects.get(pk=game.id).club_id)
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted AND objid = %s"
    with psycopg.connect(server.database_url) as holder, ThreadPoolExecutor(1) as sender:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [club])
        sent = sender.submit(call, game)
        eventually(lambda: holder.execute(waiting, [club]).fetchone()[0])
        holder.execute("SELECT pg_sleep(1.1)")
        released = store.now()
        holder.rollback()
        event = sent.result().json()["events"][0]
    assert datetime.fromisoformat(event["at"]).astimezone(UTC) >= released
