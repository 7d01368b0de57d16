from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "results.seasons"

    def ready(self) -> None:
        from eventlog.streams import AFTER_ERASURE
        from results.seasons import sentences  # noqa: F401 - registers itself
        from results.seasons.selectors.meetings import meetings_in_other_weeks
        from results.seasons.services.erasure import show_erasures
        from tournaments.services.rounds import meeting_sources

        meeting_sources.append(meetings_in_other_weeks)
        AFTER_ERASURE.append(show_erasures)
