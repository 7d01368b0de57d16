"""Statements that are held back must behave as if each had been sent at once."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction

from clubs.models import Club
from eventlog import rows, statements, store
from kerflip_api.postgresql.pipeline import MOST_PREPARED
from tests.support.server import eventually


@pytest.fixture
def in_a_club(distant):
    """Runs a check on a real connection, outside any test's transaction."""

    def run(check):
        distant[0].inside(lambda: check(Club.objects.create(slug=uuid.uuid4().hex, name="Before")))

    return run


def name_of(club):
    return Club.objects.get(pk=club.pk).name


def test_a_write_is_seen_by_the_next_query_of_either_kind(in_a_club):
    @in_a_club
    def check(club):
        with store.writing(club.pk):
            rows.update(club, {"name": "100% O'Hara; -- \\ %s"})
            assert name_of(club) == "100% O'Hara; -- \\ %s"
            rows.update(club, {"name": "Later"})
            assert rows.by_key(Club, club.pk).name == "Later"


def test_a_rollback_drops_only_what_was_written_since_its_savepoint(in_a_club):
    @in_a_club
    def check(club):
        with store.writing(club.pk):
            rows.update(club, {"name": "Kept"})
            with pytest.raises(ZeroDivisionError), transaction.atomic():
                rows.update(club, {"name": "Dropped"})
                raise ZeroDivisionError
        with pytest.raises(ZeroDivisionError), store.writing(club.pk):
            rows.update(club, {"name": "Dropped too"})
            raise ZeroDivisionError
        assert name_of(club) == "Kept"


def test_a_last_write_that_fails_loses_the_transaction_and_tells_nobody(in_a_club):
    @in_a_club
    def check(club):
        other = Club.objects.create(slug=uuid.uuid4().hex, name="Hilltop")
        told = []
        with pytest.raises(IntegrityError), store.writing(club.pk):
            transaction.on_commit(lambda: told.append("news"))
            rows.update(club, {"name": "After"})
            rows.update(other, {"slug": club.slug})
        assert (name_of(club), told) == ("Before", [])


def prepared_statements():
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        return [sql for (sql,) in cursor.fetchall()]


@pytest.mark.parametrize(
    ("sql", "values", "error"),
    [
        ("SELECT no_such_column", [], ProgrammingError),
        ("SELECT 1 / %s", [0], DataError),
        ("SELECT %s::text", ["\0"], DataError),
    ],
)
def test_statements_on_both_sides_of_a_failure_work_afterwards_and_are_prepared_once(in_a_club, sql, values, error):
    @in_a_club
    def check(club):
        for number in range(3):
            with pytest.raises(error), store.writing(club.pk):
                statements.send("SELECT %s + 1", [number])
                statements.send(sql, values)
                statements.send("SELECT %s + 2", [number])
            assert statements.send("SELECT %s + 1", [number]).rows() == [(number + 1,)]
            assert statements.send("SELECT %s + 2", [number]).rows() == [(number + 2,)]
        assert sorted(each for each in prepared_statements() if "+" in each) == ["SELECT $1 + 1", "SELECT $1 + 2"]


def test_a_connection_prepares_only_so_many_statements_and_still_runs_the_rest(in_a_club):
    @in_a_club
    def check(club):
        numbers = range(MOST_PREPARED + 10)
        with store.writing(club.pk):
            sent = [statements.send(f"SELECT %s + {number}", [1]) for number in numbers]
        assert [each.rows() for each in sent] == [[(number + 1,)] for number in numbers]
        assert len(prepared_statements()) == MOST_PREPARED


def test_statements_and_answers_larger_than_the_sockets_buffers_pass_each_other(in_a_club):
    @in_a_club
    def check(club):
        text = "é" * 2_000_000
        with store.writing(club.pk):
            sent = [statements.send("SELECT %s::text", [text]) for _ in range(5)]
        assert [each.rows() == [(text,)] for each in sent] == [True] * 5


def summon(game):
    headers = {"Idempotency-Key": str(uuid.uuid4())}
    return game.table.post(f"{game.path}/summonses", json={"seat": 1}, headers=headers)


def test_a_command_takes_two_round_trips(distant):
    server, distance = distant
    club = server.new_club()
    counts = []
    for _ in range(8):  # the jobs have round trips of their own, so the least is the command's
        game = club.game().play("draws", tiles="NOSEHRATIL")
        headers = {"Idempotency-Key": str(uuid.uuid4()), "Scorekeeper": game.state()["seats"][0]["player"]}
        before = distance.round_trips
        answer = game.table.post(f"{game.path}/calls", json={"seat": 1, "word": "NOSE"}, headers=headers)
        counts.append(distance.round_trips - before)
        assert answer.status_code == 201
    assert min(counts) == 2


def test_commands_sent_at_once_count_once_each_and_leave_no_gap_in_the_feed(distant):
    club = distant[0].new_club()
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


def test_a_club_whose_lock_is_held_waits_and_holds_up_no_other(distant):
    server, _ = distant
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


def test_connections_that_the_database_has_closed_cost_no_command(distant):
    server, _ = distant
    game = server.new_club().game()
    server.administer(
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{server.database}'"
    )
    assert summon(game).status_code == 201
