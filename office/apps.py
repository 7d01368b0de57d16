from django.apps import AppConfig

from web.navigation import Link


class OfficeConfig(AppConfig):
    name = "office"
    links = (
        Link("main", "Club", "office:club", "club", 60),
        Link("desk", "Look up a word", "office:words"),
    )
