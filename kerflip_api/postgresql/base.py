"""Django's backend with fewer round trips, which also fails at once while the database is known to be away."""

from typing import Any

from psycopg_pool import PoolTimeout

from kerflip_api.postgresql.batching import BatchingWrapper
from kerflip_api.postgresql.checking import CheckingWrapper
from kerflip_api.postgresql.outages import WatchedConnection, gave_no_connection, refuse_while_away


class DatabaseWrapper(BatchingWrapper, CheckingWrapper):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if pool := self.settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = WatchedConnection

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        refuse_while_away()
        try:
            return super().get_new_connection(conn_params)
        except PoolTimeout:
            gave_no_connection.note()
            raise
