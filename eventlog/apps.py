from django.apps import AppConfig
from django.db.models.signals import post_migrate


class EventlogConfig(AppConfig):
    name = "eventlog"

    def ready(self) -> None:
        from eventlog.idempotency import delete_expired_keys
        from eventlog.indexing import rebuild_index, show_erasures
        from eventlog.jobs import JOBS, every
        from eventlog.streams import AFTER_ERASURE, AFTER_REBUILD
        from eventlog.triggers import install_triggers

        # SQLite drops a table's triggers whenever a migration rebuilds it.
        post_migrate.connect(install_triggers, sender=self)
        JOBS.append(every(3600, delete_expired_keys))
        AFTER_REBUILD.append(rebuild_index)
        AFTER_ERASURE.append(show_erasures)
