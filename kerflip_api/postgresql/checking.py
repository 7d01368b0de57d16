"""Knowing that a pooled connection still works, mostly without a round trip."""

import selectors
import time
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

from kerflip_api.postgresql.outages import refuse_while_away

_TRUSTED_SECONDS = 5  # a firewall may silently drop one that has been idle for longer
_returned_at = WeakKeyDictionary[psycopg.Connection, float]()
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)  # Windows has no poll


def _has_spoken(connection: psycopg.Connection) -> bool:
    """A server says nothing unasked, except as it closes the connection."""
    with _Selector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        return bool(selector.select(0))


def _works(connection: psycopg.Connection) -> bool:
    idle_seconds = time.monotonic() - _returned_at.get(connection, 0)
    try:
        if idle_seconds > _TRUSTED_SECONDS or _has_spoken(connection):
            ConnectionPool.check_connection(connection)
    except psycopg.OperationalError:
        return False
    return True


class CheckingWrapper(base.DatabaseWrapper):
    """In place of CONN_HEALTH_CHECKS, which asks the server before every request."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        while self.pool and not _works(connection):
            self.pool.putconn(connection)  # which replaces it
            refuse_while_away()
            connection = super().get_new_connection(conn_params)
        return connection

    def _set_autocommit(self, autocommit: bool) -> None:
        if self.connection.autocommit != autocommit:  # a pooled connection already has it
            super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        if self.connection is not None:
            _returned_at[self.connection] = time.monotonic()
        super()._close()  # type: ignore[misc]
