"""Holding a transaction's statements, from its BEGIN to its COMMIT, as `eventlog.statements` describes."""

from collections.abc import Callable
from typing import Any

from django.db.backends.postgresql import base
from psycopg import ClientCursor
from psycopg.pq import ExecStatus

from eventlog.statements import Batching, Statement


class BatchingWrapper(Batching, base.DatabaseWrapper):
    """As with Django's SQLite backend, the driver stays in autocommit, and `atomic` itself says BEGIN."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.held = []
        self.execute_wrappers.append(self._after_held)

    def send_held(self) -> None:
        """They go as one text, quoted by the driver, which costs half of what its pipeline mode does."""
        statements = self.held
        self.held = []
        results = ClientCursor(self.connection)
        with self._prepare_cursor(results) as cursor:  # type: ignore[attr-defined]
            with self.wrap_database_errors:
                text = ";\n".join(results.mogrify(each.sql, each.values) for each in statements)
            cursor.execute(text)
            for statement in statements:
                has_rows = results.pgresult and results.pgresult.status == ExecStatus.TUPLES_OK
                statement.answer = results.fetchall() if has_rows else []
                results.nextset()

    def _after_held(self, execute: Callable[..., Any], *query: Any) -> Any:
        """Every other query, such as one of the ORM's, waits its turn."""
        if self.held:
            self.send_held()
        return execute(*query)

    def _start_transaction_under_autocommit(self) -> None:
        self.held = [Statement("BEGIN")]

    def _commit(self) -> None:
        self.held.append(Statement("COMMIT"))
        self.send_held()

    def _rollback(self) -> None:
        self.held = []
        super()._rollback()  # type: ignore[misc]

    def _savepoint_rollback(self, sid: str) -> None:
        self.held = []  # making the savepoint sent all that came before it
        super()._savepoint_rollback(sid)  # type: ignore[misc]

    def _close(self) -> None:
        self.held = []
        super()._close()  # type: ignore[misc]
