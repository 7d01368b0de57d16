"""Holding a transaction's statements, from its BEGIN to its COMMIT, as `eventlog.statements` describes."""

import time
from collections.abc import Callable
from typing import Any

from django.db.backends.postgresql import base

from eventlog.statements import Batching, Statement
from kerflip_api.postgresql.pipeline import run_together


class BatchingWrapper(Batching, base.DatabaseWrapper):
    """As with Django's SQLite backend, the driver stays in autocommit, and `atomic` itself says BEGIN."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.held = []
        self.execute_wrappers.append(self._after_held)

    def get_connection_params(self) -> dict[str, Any]:
        return super().get_connection_params() | {"prepare_threshold": None}  # `pipeline` says why

    def send_held(self) -> None:
        statements = self.held
        self.held = []
        self.ensure_connection()
        self.validate_no_broken_transaction()
        started = time.monotonic()
        with self.wrap_database_errors:
            run_together(self.connection, statements)
        if self.queries_logged:
            sql = ";\n".join(statement.sql for statement in statements)
            self.queries_log.append({"sql": sql, "time": f"{time.monotonic() - started:.3f}"})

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
