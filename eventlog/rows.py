"""Reading and writing one row by its key, for the way of a command.

The ORM compiles a query anew each time, which takes several times as long as running it. These compile once.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from eventlog import statements

M = TypeVar("M", bound=Model)


class _Columns(Generic[M]):
    """A model's columns, and how their values become an instance."""

    def __init__(self, model: type[M], database: BaseDatabaseWrapper) -> None:
        table = model._meta.db_table
        fields = model._meta.concrete_fields
        self.model = model
        self.sql = ", ".join(f'{table}."{field.column}"' for field in fields)
        self.names = [field.attname for field in fields]
        self._converters = [
            (at, column, converter)
            for at, column in enumerate(field.get_col(table) for field in fields)
            for converter in database.ops.get_db_converters(column) + column.get_db_converters(database)
        ]

    def instance(self, row: Sequence[Any], database: BaseDatabaseWrapper) -> M:
        values = list(row)
        for at, column, converter in self._converters:
            if values[at] is not None:
                values[at] = converter(values[at], column, database)
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)


@cache
def _columns(model: type[Model], vendor: str) -> _Columns[Any]:
    return _Columns(model, connections[DEFAULT_DB_ALIAS])


def by_key(model: type[M], key: str | int) -> M | None:
    database = connections[DEFAULT_DB_ALIAS]
    columns: _Columns[M] = _columns(model, database.vendor)
    query = f"SELECT {columns.sql} FROM {model._meta.db_table} WHERE {model._meta.pk.column} = %s"
    found = statements.send(query, [key]).rows()
    return columns.instance(found[0], database) if found else None


def with_related(model: type[M], related: str, column: str, value: str) -> M | None:
    """By a unique column, as with `select_related` on one foreign key."""
    database = connections[DEFAULT_DB_ALIAS]
    foreign_key: Any = model._meta.get_field(related)
    own: _Columns[M] = _columns(model, database.vendor)
    other = _columns(foreign_key.related_model, database.vendor)
    table, other_table = model._meta.db_table, other.model._meta.db_table
    join = f"JOIN {other_table} ON {other_table}.{foreign_key.target_field.column} = {table}.{foreign_key.column}"
    query = f"SELECT {own.sql}, {other.sql} FROM {table} {join} WHERE {table}.{column} = %s"
    found = statements.send(query, [value]).rows()
    if not found:
        return None
    row = own.instance(found[0][: len(own.names)], database)
    setattr(row, related, other.instance(found[0][len(own.names) :], database))
    return row


def refresh(row: Model) -> None:
    """Read every field again."""
    current = by_key(type(row), row.pk)
    for field in row._meta.concrete_fields:
        setattr(row, field.attname, getattr(current, field.attname))


def update(row: Model, changes: Mapping[str, object]) -> None:
    """Set these fields, on the instance and in its table."""
    database, values = connections[DEFAULT_DB_ALIAS], []
    for name, value in changes.items():
        field: Any = row._meta.get_field(name)
        values.append(field.get_db_prep_save(value, database))
        setattr(row, name, value)
    settings = ", ".join(f'"{name}" = %s' for name in changes)
    statements.send(f"UPDATE {row._meta.db_table} SET {settings} WHERE id = %s", [*values, row.pk])
