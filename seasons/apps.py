from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "seasons"

    def ready(self) -> None:
        from seasons import sentences  # noqa: F401 - registers itself
        from seasons.selectors.meetings import meetings_in_other_weeks
        from tournaments.services.rounds import meeting_sources

        meeting_sources.append(meetings_in_other_weeks)
