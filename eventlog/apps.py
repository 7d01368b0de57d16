from django.apps import AppConfig
from django.db.models.signals import post_migrate


class EventlogConfig(AppConfig):
    name = "eventlog"

    def ready(self) -> None:
        from eventlog.jobs import JOBS, every
        from eventlog.receipts import forget_old_receipts
        from eventlog.triggers import install_triggers

        # SQLite drops a table's triggers whenever a migration rebuilds it.
        post_migrate.connect(install_triggers, sender=self)
        JOBS.append(every(3600, forget_old_receipts))
