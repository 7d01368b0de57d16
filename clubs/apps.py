from django.apps import AppConfig

from eventlog.facts import Entry


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import interests, marks, word_changes  # noqa: F401 - each registers its events
        from clubs.events import ClubCreated
        from clubs.indexing import INDEXING_SECONDS, index_new_events
        from clubs.remarks import check_remarks
        from clubs.typed_texts import check_erasures
        from clubs.webhooks.tasks import queue_due_webhooks
        from eventlog.jobs import JOBS, every
        from eventlog.streams import StreamKind, register

        def check(stream: str, entries: list[Entry]) -> None:
            check_remarks(stream, entries)
            check_erasures(stream, entries)
            marks.check_marks(stream, entries)

        register(StreamKind(opens_with=ClubCreated, check=check, clear=marks.clear_marks, project=marks.project_marks))
        JOBS.append(queue_due_webhooks)
        JOBS.append(every(INDEXING_SECONDS, index_new_events))
