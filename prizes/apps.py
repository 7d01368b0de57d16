from django.apps import AppConfig


class PrizesConfig(AppConfig):
    name = "prizes"

    def ready(self) -> None:
        from eventlog.streams import AFTER_ERASURE, AFTER_REBUILD
        from prizes import sentences  # noqa: F401 - registers itself
        from prizes.projections import rebuild_prizes, show_erasures
        from prizes.services import copy_prizes, follow_divisions
        from seasons.services import copying
        from tournaments.services import editing

        AFTER_REBUILD.append(rebuild_prizes)
        AFTER_ERASURE.append(show_erasures)
        copying.subscribers.append(copy_prizes)
        editing.subscribers.append(follow_divisions)
