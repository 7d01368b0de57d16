from django.apps import AppConfig

from web.navigation import Link


class PublishingConfig(AppConfig):
    name = "results.publishing"
    links = (
        Link("tournament-tabs", "Publish", "publishing:tournament", "publish", 90, "publish"),
        Link("tournament", "Who is who", "publishing:who-is-who"),
        Link("ratings", "Publish as files", "publishing:ratings", permission="publish"),
        Link("season", "Publish", "publishing:season", permission="publish"),
    )
