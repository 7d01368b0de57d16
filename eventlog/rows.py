"""Reading and writing one row by its key, for the way of a command.

The ORM compiles a query anew each time, which takes several times as long as running it. These compile once.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from eventlog import statements

M = TypeVar("M", bound=Model)


@cache
def _reader(model: type[Model], vendor: str) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    database, fields = connections[DEFAULT_DB_ALIAS], model._meta.concrete_fields
    columns = [field.get_col(model._meta.db_table) for field in fields]
    converters = [
        (at, column, converter)
        for at, column in enumerate(columns)
        for converter in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    names = ", ".join(f'"{field.column}"' for field in fields)
    query = f"SELECT {names} FROM {model._meta.db_table} WHERE {model._meta.pk.column} = %s"
    return query, [field.attname for field in fields], converters


def by_key(model: type[M], key: str | int) -> M | None:
    database = connections[DEFAULT_DB_ALIAS]
    query, names, converters = _reader(model, database.vendor)
    found = statements.send(query, [key]).rows()
    if not found:
        return None
    values = list(found[0])
    for at, column, converter in converters:
        values[at] = converter(values[at], column, database)
    return model.from_db(DEFAULT_DB_ALIAS, names, values)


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
