from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs.events import ClubCreated
        from clubs.webhooks.tasks import sweep_webhooks
        from eventlog.streams import StreamKind, register
        from eventlog.sweeps import SWEEPS

        register(StreamKind(opens_with=ClubCreated))
        SWEEPS.append(sweep_webhooks)
