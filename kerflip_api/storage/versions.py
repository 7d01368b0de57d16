"""The version of stored data is the set of migrations that it has had."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from clubs.models import Club
from eventlog.refusals import BadValue

_LIBRARY_APPS = ("auth", "axes", "contenttypes", "sessions")  # a backup leaves out their tables
Version = list[tuple[str, str]]


def stored_version() -> Version:
    return sorted(key for key in MigrationLoader(connection).applied_migrations if key[0] not in _LIBRARY_APPS)


def holds_a_club() -> bool:
    """At any version, or none."""
    return Club._meta.db_table in connection.introspection.table_names() and Club.objects.exists()


def refuse_newer(version: Iterable[tuple[str, str]], what: str) -> None:
    if unknown := set(version) - MigrationLoader(None).disk_migrations.keys():
        detail = f"{what} was written by a newer KerFlip Referee (it has {'.'.join(max(unknown))}). Upgrade this one."
        raise BadValue("newer_data", detail)


def models_at(version: Version) -> list[type[Model]]:
    """The project's own tables, as they were at that version."""
    apps = MigrationLoader(None).project_state(version).apps
    return [model for model in apps.get_models(include_auto_created=True) if model._meta.app_label not in _LIBRARY_APPS]
