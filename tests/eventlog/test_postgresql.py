"""Transactions, locks and the connection pool, on a real PostgreSQL."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from clubs.models import Club
from tests.support.distance import Distance
from tests.support.server import Server, eventually, postgresql_url

pytestmark = pytest.mark.server

COPY_AND_ROLL_BACK = """
from django.db import connection, transaction
with connection.cursor() as cursor:
    cursor.execute("CREATE TABLE copied (number int)")
    with transaction.atomic():
        with cursor.copy("COPY copied FROM STDIN") as copy:
            copy.write_row([1])
        transaction.set_rollback(True)
    print(cursor.execute("SELECT count(*) FROM copied").fetchone()[0])
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("postgresql"), postgresql_url(), REDIS_URL="") as server:
        yield server.start()
        assert "Traceback" not in server.output, server.output


def test_a_copy_at_the_start_of_a_transaction_is_rolled_back(server):
    assert server.run("shell", "--no-imports", "-c", COPY_AND_ROLL_BACK).stdout.strip() == "0"


def test_a_slow_query_is_waited_for_and_opens_no_more_connections(tmp_path):
    sleep = "from django.db import connection; connection.cursor().execute('SELECT pg_sleep(2.3)')"
    with Distance(postgresql_url()) as link, Server(tmp_path, link.url) as server:
        before = link.connections
        server.run("shell", "--no-imports", "-c", sleep)
        assert link.connections - before <= 2  # a new pool may open a spare


def summon(game):
    headers = {"Idempotency-Key": str(uuid.uuid4())}
    return game.table.post(f"{game.path}/summonses", json={"seat": 1}, headers=headers)


def test_commands_sent_at_once_count_once_each_and_leave_no_gap_in_the_feed(server):
    club = server.new_club()
    games = [club.game() for _ in range(3)]

    def adjust(number):
        game = games[number // 2 % 3]
        body = {"seat": 1, "points": 1, "reason": "Each key is sent twice"}
        return game.referee.post(f"{game.path}/adjustments", json=body, headers={"Idempotency-Key": f"{number // 2}"})

    with ThreadPoolExecutor(12) as senders:
        answers = list(senders.map(adjust, range(60)))
    assert {answer.status_code for answer in answers} == {201}
    assert [answer.content for answer in answers[::2]] == [answer.content for answer in answers[1::2]]
    assert [game.state()["seats"][0]["points"] for game in games] == [10, 10, 10]
    feed = club.client("director").get("/events").json()
    assert feed["cursor"] == len(feed["results"])


def test_a_club_whose_lock_is_held_waits_and_holds_up_no_other(server):
    locked, free = server.new_club(), server.new_club()
    waiting = [locked.game() for _ in range(4)]
    club_id = server.inside(lambda: Club.objects.get(slug=locked.slug).pk)
    with psycopg.connect(server.database_url) as holder, ThreadPoolExecutor(len(waiting)) as senders:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [club_id])
        sent = [senders.submit(summon, game) for game in waiting]
        queued = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted AND objid = %s"
        eventually(lambda: holder.execute(queued, [club_id]).fetchone()[0] >= len(waiting))
        assert summon(free.game()).status_code == 201
        assert not any(each.done() for each in sent)
        holder.rollback()
        assert {each.result().status_code for each in sent} == {201}


def test_connections_that_the_database_has_closed_cost_no_command(server):
    game = server.new_club().game()
    server.administer(
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{server.database}'"
    )
    assert summon(game).status_code == 201
