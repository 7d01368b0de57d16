from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import word_changes  # noqa: F401 - registers its event
        from clubs.events import ClubCreated
        from clubs.remarks import check_remarks
        from clubs.webhooks.tasks import queue_due_webhooks
        from eventlog.jobs import JOBS
        from eventlog.streams import StreamKind, register

        register(StreamKind(opens_with=ClubCreated, check=check_remarks))
        JOBS.append(queue_due_webhooks)
