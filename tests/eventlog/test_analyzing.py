"""SQLite's query planner needs statistics, on every connection."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from eventlog.analyzing import analyze_stale_tables
from tests.support.server import Server, eventually

pytestmark = pytest.mark.server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, postgresql="", REDIS_URL="") as server:
        server.new_club()
        yield server


@pytest.fixture
def database(server):
    with closing(sqlite3.connect(server.data / "kerflip.sqlite3", isolation_level=None)) as database:
        yield database


def test_an_open_connection_chooses_the_better_index_as_a_table_changes(server, database):
    def index_after(rows):
        database.executemany("INSERT INTO pairs VALUES (?, ?)", rows)
        server.inside(analyze_stale_tables)
        database.execute("SELECT * FROM pairs").fetchall()
        query = f"EXPLAIN QUERY PLAN SELECT * FROM pairs WHERE a = 1 AND b = {len(rows)}"
        return database.execute(query).fetchone()[-1]

    database.executescript("CREATE TABLE pairs (a, b); CREATE INDEX by_a ON pairs (a); CREATE INDEX by_b ON pairs (b)")
    assert "by_a" in index_after([(number, 0) for number in range(10)])
    assert "by_b" in index_after([(0, number) for number in range(100)])


def test_tables_that_have_not_changed_are_left_alone(server):
    def analyze_twice():
        analyze_stale_tables()
        connection.force_debug_cursor = True
        analyze_stale_tables()
        return [query["sql"] for query in connection.queries if not query["sql"].lstrip().startswith("SELECT")]

    assert server.inside(analyze_twice) == []


def test_a_server_analyzes_as_it_starts(server, database):
    server.start()
    eventually(lambda: database.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_stat1'").fetchone())
