from django.apps import AppConfig


class PrivacyConfig(AppConfig):
    name = "clubs.privacy"

    def ready(self) -> None:
        from clubs.privacy import sentences  # noqa: F401 - registers itself
        from clubs.privacy.projections import rebuild_privacy
        from eventlog.streams import BEFORE_REBUILD

        BEFORE_REBUILD.append(rebuild_privacy)
