from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs.events import ClubCreated
        from clubs.webhooks.tasks import queue_due_webhooks
        from eventlog.jobs import JOBS
        from eventlog.streams import StreamKind, register

        register(StreamKind(opens_with=ClubCreated))
        JOBS.append(queue_due_webhooks)
