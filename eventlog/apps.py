from django.apps import AppConfig
from django.db.models.signals import post_migrate

from eventlog.signals import post_rebuild, texts_erased


class EventlogConfig(AppConfig):
    name = "eventlog"

    def ready(self) -> None:
        from eventlog.analyzing import analyze_stale_tables
        from eventlog.idempotency import delete_expired_keys
        from eventlog.indexing import rebuild_index, show_erasures
        from eventlog.jobs import JOBS, every
        from eventlog.triggers import install_triggers

        # SQLite drops a table's triggers whenever a migration rebuilds it.
        post_migrate.connect(install_triggers, sender=self)
        JOBS.append(every(3600, delete_expired_keys))
        JOBS.append(every(60, analyze_stale_tables))
        post_rebuild.connect(rebuild_index)
        texts_erased.connect(show_erasures)
