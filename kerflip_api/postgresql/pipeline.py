"""Running several prepared statements in one round trip, with libpq's pipeline mode.

The driver's own use of that mode makes a cursor for each statement, which costs more than planning them all again.
Its own preparing must stay off: at each rollback it would drop every prepared statement, these too.
"""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import psycopg
from psycopg import adapt
from psycopg.abc import Buffer, PQGen, Transformer
from psycopg.errors import DivisionByZero, error_from_result
from psycopg.pq import ExecStatus, Format
from psycopg.pq.abc import PGconn, PGresult
from psycopg.waiting import Wait

from eventlog.statements import Rows, Statement

MOST_PREPARED = 200  # on one connection. Any further shape is planned each time
_MOST_PREPARED_VALUES = 200  # a longer statement seldom comes again, and its plan is large


class _Shape(NamedTuple):
    sql: str
    types: tuple[int, ...]

    def numbered_sql(self) -> bytes:
        return (self.sql % tuple(f"${number}" for number, _ in enumerate(self.types, 1))).encode()


class _Query(NamedTuple):
    shape: _Shape
    values: Sequence[Buffer | None]
    formats: Sequence[Format] | None


_Names = dict[_Shape, bytes]


class _Kept(NamedTuple):
    adapter: Transformer
    prepared: _Names


_kept = WeakKeyDictionary[psycopg.Connection, _Kept]()


def run_together(connection: psycopg.Connection, statements: Sequence[Statement]) -> None:
    """Give each its answer, or raise the first error."""
    if connection not in _kept:
        _kept[connection] = _Kept(adapt.Transformer(connection.adapters), {})
    adapter, prepared = _kept[connection]
    queries = [_query(adapter, statement) for statement in statements]
    try:
        results = connection.wait(_exchange(connection.pgconn, queries, prepared))
    except BaseException:
        connection.pgconn.finish()  # with answers unread, it is of no further use
        raise
    for statement, result in zip(statements, results, strict=True):
        statement.answer = _rows(adapter, statement, result)


def _query(adapter: Transformer, statement: Statement) -> _Query:
    values = adapter.dump_sequence(statement.values, [adapt.PyFormat.AUTO] * len(statement.values))
    return _Query(_Shape(statement.sql, adapter.types or ()), values, adapter.formats)


def _rows(adapter: Transformer, statement: Statement, result: PGresult) -> Rows:
    if result.status == ExecStatus.FATAL_ERROR:
        error = error_from_result(result)
        if statement.division_by_zero and isinstance(error, DivisionByZero):
            raise statement.division_by_zero
        raise error
    if not result.ntuples:
        return []
    adapter.set_pgresult(result)
    return adapter.load_rows(0, result.ntuples, tuple)


def _exchange(server: PGconn, queries: list[_Query], prepared: _Names) -> PQGen[list[PGresult]]:
    """A result for each query. Once one has failed, the server neither prepares nor runs the rest."""
    server.enter_pipeline_mode()
    names = prepared.copy()
    are_new = [_send(server, query, names) for query in queries]
    server.pipeline_sync()
    while server.flush():
        yield Wait.RW
        server.consume_input()
    results = []
    for query, is_new in zip(queries, are_new, strict=True):
        result = yield from _next_result(server)
        if is_new:
            running = yield from _next_result(server)
            if result.status == ExecStatus.COMMAND_OK:
                prepared[query.shape] = names[query.shape]
                result = running
        results.append(result)
    yield from _next_result(server)  # that of the sync
    server.exit_pipeline_mode()
    return results


def _send(server: PGconn, query: _Query, names: _Names) -> bool:
    """True if it is being prepared too, which has a result of its own."""
    shape, values, formats = query
    is_new = shape not in names
    if is_new and (len(names) >= MOST_PREPARED or len(values) > _MOST_PREPARED_VALUES):
        server.send_query_params(shape.numbered_sql(), values, shape.types, formats)
        return False
    if is_new:
        names[shape] = b"kerflip_%d" % len(names)
        server.send_prepare(names[shape], shape.numbered_sql(), shape.types)
    server.send_query_prepared(names[shape], values, formats)
    return is_new


def _next_result(server: PGconn) -> PQGen[PGresult]:
    while server.is_busy():
        if (yield Wait.R):
            server.consume_input()
    result = server.get_result()
    if result is None:
        raise psycopg.OperationalError("the connection is lost")
    server.get_result()  # the None that follows it, which never waits
    return result
