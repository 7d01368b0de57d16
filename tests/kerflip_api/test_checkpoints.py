"""SQLite's WAL-reset race needs a checkpoint and a commit at the same moment, so none may ever meet."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from eventlog import checkpoints
from tests.support.server import Server, eventually

pytestmark = pytest.mark.server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, postgresql="", REDIS_URL="") as server:
        server.new_club()
        yield server


def connect(server):
    database = sqlite3.connect(server.data / "kerflip.sqlite3", timeout=0, isolation_level=None)
    database.execute("PRAGMA wal_autocheckpoint=0")
    return closing(database)


def test_no_connection_of_any_command_checkpoints_by_itself(server):
    ask = "from django.db import connection as c; print(c.cursor().execute('PRAGMA wal_autocheckpoint').fetchone())"
    assert server.run("shell", "--no-imports", "-c", ask).stdout.strip() == "(0,)"


def test_nobody_can_write_during_a_checkpoint(server, monkeypatch):
    outcomes = []

    class Watched(sqlite3.Connection):
        def execute(self, sql):
            if "wal_checkpoint" in sql:
                with pytest.raises(sqlite3.OperationalError) as refusal, connect(server) as other:
                    other.execute("DELETE FROM django_session")
                outcomes.append(refusal.value.sqlite_errorname)
            return super().execute(sql)

    def erase():
        connection.cursor().execute("CREATE TABLE planted AS SELECT 'Annika Quill' AS name")
        connection.cursor().execute("PRAGMA secure_delete=ON")
        connection.cursor().execute("DELETE FROM planted")
        assert b"Annika Quill" in (server.data / "kerflip.sqlite3-wal").read_bytes()
        checkpoints.empty_write_ahead_log()
        return (server.data / "kerflip.sqlite3-wal").read_bytes()

    monkeypatch.setattr(checkpoints, "sqlite3", type("Module", (), {"connect": Watched}))
    assert len(server.inside(erase)) < 2 * 4096
    assert outcomes == ["SQLITE_BUSY"]


def test_a_server_keeps_the_log_short_whoever_wrote_it(server):
    server.start()
    with connect(server) as other:
        other.execute("PRAGMA busy_timeout=20000")
        other.execute("CREATE TABLE planted AS SELECT randomblob(6000000) AS filler")
        eventually(lambda: (server.data / "kerflip.sqlite3-wal").stat().st_size <= 4 * 1024 * 1024)
        assert (server.data / "kerflip.sqlite3").stat().st_size > 6_000_000
        assert other.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
