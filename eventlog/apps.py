from django.apps import AppConfig
from django.db.models.signals import post_migrate


class EventlogConfig(AppConfig):
    name = "eventlog"

    def ready(self) -> None:
        from eventlog.triggers import install_triggers

        # SQLite drops a table's triggers whenever a migration rebuilds it.
        post_migrate.connect(install_triggers, sender=self)
