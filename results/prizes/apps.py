from django.apps import AppConfig


class PrizesConfig(AppConfig):
    name = "results.prizes"

    def ready(self) -> None:
        from eventlog.streams import AFTER_ERASURE, AFTER_REBUILD
        from results.prizes import sentences  # noqa: F401 - registers itself
        from results.prizes.projections import rebuild_prizes, show_erasures
        from results.prizes.services import copy_prizes, follow_divisions
        from results.seasons.services import copying
        from tournaments.services import editing

        AFTER_REBUILD.append(rebuild_prizes)
        AFTER_ERASURE.append(show_erasures)
        copying.subscribers.append(copy_prizes)
        editing.subscribers.append(follow_divisions)
