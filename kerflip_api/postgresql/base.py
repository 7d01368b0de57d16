"""Django's backend with fewer round trips, which also fails at once while the database is known to be away.

Each try waits for the pool's whole timeout. Without this, requests would wait for it one behind another.
"""

import time
from typing import Any

from psycopg import OperationalError

from kerflip_api.postgresql.batching import BatchingWrapper
from kerflip_api.postgresql.checking import CheckingWrapper

_REST_SECONDS = 1


class DatabaseWrapper(BatchingWrapper, CheckingWrapper):
    _away_until = 0.0  # for all threads

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if time.monotonic() < DatabaseWrapper._away_until:
            raise OperationalError("it could not be reached a moment ago")
        try:
            return super().get_new_connection(conn_params)
        except OperationalError:
            DatabaseWrapper._away_until = time.monotonic() + _REST_SECONDS
            raise
