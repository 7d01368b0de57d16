"""Keeping the statistics of SQLite's query planner up to date. PostgreSQL's autovacuum does that by itself.

`PRAGMA optimize` will not do: before 3.46 it looks only at the tables that its own connection has queried.
"""

from django.db import connection

from eventlog.store import writing

_NO_CLUB = 0
_STALE_FACTOR = 2


def _rows_when_analyzed() -> dict[str, int]:
    if "sqlite_stat1" not in connection.introspection.table_names():
        return {}
    with connection.cursor() as cursor:
        return dict(cursor.execute("SELECT tbl, MAX(CAST(stat AS INTEGER)) FROM sqlite_stat1 GROUP BY tbl").fetchall())


def _analyze(table: str) -> None:
    with writing(_NO_CLUB), connection.cursor() as cursor:
        cursor.execute(f'ANALYZE "{table}"')
        if "sqlite_stat4" in connection.introspection.table_names():
            cursor.execute("DELETE FROM sqlite_stat4")  # some builds keep samples, which would outlive an erased name
        cursor.execute("CREATE VIEW analyzed AS SELECT 1")  # other connections reload only when the schema changes
        cursor.execute("DROP VIEW analyzed")


def analyze_stale_tables() -> None:
    """Those that have doubled or halved. Each takes the write lock by itself, so that commands pass in between."""
    if connection.vendor != "sqlite":
        return
    analyzed = _rows_when_analyzed()
    tables = [table for table in connection.introspection.table_names() if not table.startswith("sqlite_")]
    for table in tables:
        with connection.cursor() as cursor:
            [rows] = cursor.execute(f'SELECT COUNT(*) FROM "{table}"').fetchone()
        before = analyzed.get(table, 0)
        if max(rows, before) > _STALE_FACTOR * min(rows, before):
            _analyze(table)
