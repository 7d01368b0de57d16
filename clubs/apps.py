from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs.events import ClubCreated
        from eventlog.streams import StreamKind, register

        register(StreamKind(opens_with=ClubCreated))
