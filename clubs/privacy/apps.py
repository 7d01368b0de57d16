from django.apps import AppConfig

from eventlog.signals import pre_rebuild


class PrivacyConfig(AppConfig):
    name = "clubs.privacy"

    def ready(self) -> None:
        from clubs.privacy import sentences  # noqa: F401 - registers itself
        from clubs.privacy.projections import rebuild_privacy

        pre_rebuild.connect(rebuild_privacy)
