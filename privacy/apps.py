from django.apps import AppConfig


class PrivacyConfig(AppConfig):
    name = "privacy"

    def ready(self) -> None:
        from eventlog.streams import BEFORE_REBUILD
        from privacy import sentences  # noqa: F401 - registers itself
        from privacy.projections import rebuild_privacy

        BEFORE_REBUILD.append(rebuild_privacy)
