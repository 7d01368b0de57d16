from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "seasons"

    def ready(self) -> None:
        from seasons import sentences  # noqa: F401 - registers itself
