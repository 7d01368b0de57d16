"""Judging a command by what this process last saw, so that on PostgreSQL the club's lock lasts for one round trip.

What was assumed is checked under the lock, in the same trip as the writes. If it no longer holds, nothing is written,
and the work is done again with nothing assumed.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections

from eventlog import statements
from eventlog.refusals import Refusal

T = TypeVar("T")

# Only an error stops the statements that travel with it. A long wait for the lock would leave the events' time stale.
_CHECK = "SELECT 1 / (EXISTS ({}) AND clock_timestamp() < transaction_timestamp() + '1 second')::int"


class Overtaken(DatabaseError):
    pass


class _Attempt(threading.local):
    may_assume = False


_attempt = _Attempt()


def again_if_overtaken(work: Callable[[], T]) -> T:
    """`work` holds its whole transaction. If it assumes anything, it must change nothing but the database."""
    _attempt.may_assume = isinstance(connections[DEFAULT_DB_ALIAS], statements.Batching)
    try:
        return work()
    except Overtaken:
        _attempt.may_assume = False
        return work()
    finally:
        _attempt.may_assume = False


def may_assume() -> bool:
    return _attempt.may_assume


@contextmanager
def assuming(query: str, values: Sequence[object]) -> Iterator[None]:
    """That the query finds a row. Enter it inside `writing`. A refusal stands only once nothing is assumed."""
    statements.send(_CHECK.format(query), values, division_by_zero=Overtaken)
    try:
        yield
    except Refusal as refusal:
        raise Overtaken from refusal
