from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "nights"

    def ready(self) -> None:
        from nights import sentences  # noqa: F401 - registers itself
        from nights.services import follow_tournament
        from tournaments.services.editing import subscribers

        subscribers.append(follow_tournament)
