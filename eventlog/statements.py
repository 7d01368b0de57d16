"""Hand-written SQL, sent in as few round trips as will do.

Inside a transaction on PostgreSQL, a statement is held until some answer is needed, or until the commit. All that are
held then travel together, in order. So a write's error may be raised by a later read, or by the commit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

Rows = list[tuple[Any, ...]]


@dataclass
class Statement:
    sql: str
    values: Sequence[object] = ()
    division_by_zero: type[Exception] | None = None  # raised in place of that error, on PostgreSQL
    answer: Rows | None = None

    def rows(self) -> Rows:
        if self.answer is None:
            database = connections[DEFAULT_DB_ALIAS]
            assert isinstance(database, Batching)
            database.send_held()
        assert self.answer is not None, "Its transaction was rolled back."
        return self.answer


class Batching:
    """A database backend that can hold statements."""

    held: list[Statement]

    def send_held(self) -> None:
        """Run the held statements in one round trip, and give each its answer."""
        raise NotImplementedError


def _straight_to_sqlite(database: BaseDatabaseWrapper, sql: str, values: Sequence[object]) -> Rows:
    """For when nothing watches the queries. Django's cursor takes longer than SQLite does."""
    if database.connection is None:
        database.ensure_connection()
    database.validate_no_broken_transaction()
    with database.wrap_database_errors:
        rows: Rows = database.connection.execute(sql.replace("%s", "?"), values).fetchall()
    return rows


def send(sql: str, values: Sequence[object] = (), division_by_zero: type[Exception] | None = None) -> Statement:
    """On PostgreSQL it passes no Django cursor, so `execute_wrapper` does not see it."""
    database = connections[DEFAULT_DB_ALIAS]
    statement = Statement(sql, values, division_by_zero)
    if isinstance(database, Batching):
        database.held.append(statement)
        if not database.in_atomic_block:
            database.send_held()
    elif database.vendor == "sqlite" and not (database.execute_wrappers or database.queries_logged):
        statement.answer = _straight_to_sqlite(database, sql, values)
    else:
        with database.cursor() as cursor:
            cursor.execute(sql, values)  # type: ignore[arg-type]
            statement.answer = cursor.fetchall() if sql.startswith("SELECT") else []
    return statement
