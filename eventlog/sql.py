"""Saving one row with a plain cursor, for the two writes that every command makes.

Through the ORM, compiling them costs more than running them, and a command misses its target.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.models import Field, Model


def _columns(fields: Iterable[Field[Any, Any]]) -> list[str]:
    return [connection.ops.quote_name(str(field.column)) for field in fields]


def _values(row: Model, fields: Iterable[Field[Any, Any]]) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


def insert(row: Model) -> None:
    """Like `save(force_insert=True)`, for a row that has its key."""
    fields = row._meta.concrete_fields
    marks = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {row._meta.db_table} ({', '.join(_columns(fields))}) VALUES ({marks})"
    with connection.cursor() as cursor:
        cursor.execute(statement, _values(row, fields))


def update(row: Model, names: Iterable[str]) -> None:
    """Like `save(update_fields=names)`, for a row whose key is its `id`."""
    wanted = set(names)
    fields = [field for field in row._meta.concrete_fields if field.name in wanted]
    assignments = ", ".join(f"{column} = %s" for column in _columns(fields))
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {row._meta.db_table} SET {assignments} WHERE id = %s", [*_values(row, fields), row.pk])
