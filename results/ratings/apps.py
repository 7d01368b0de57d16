from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class RatingsConfig(AppConfig):
    name = "results.ratings"

    def ready(self) -> None:
        from clubs.players import merging
        from eventlog.jobs import JOBS
        from eventlog.streams import AFTER_REBUILD
        from games.services import changes
        from results.ratings import sentences  # noqa: F401 - registers itself
        from results.ratings.services.following import follow_game, follow_merge, follow_tournament
        from results.ratings.services.rebuilding import rebuild_ratings
        from results.ratings.services.starting import set_starting_ratings
        from results.ratings.tasks import queue_backlogs
        from tournaments.services import editing, imports

        changes.subscribers.append(follow_game)
        editing.subscribers.append(follow_tournament)
        imports.subscribers.append(set_starting_ratings)
        merging.subscribers.insert(0, follow_merge)  # before a tournament follows it, and has its results rewritten
        AFTER_REBUILD.append(rebuild_ratings)
        JOBS.append(queue_backlogs)
        post_migrate.connect(_rate_stored_games, sender=self)


def _rate_stored_games(**signal: Any) -> None:
    """It needs today's code, so it waits until every table is today's. A migration could not promise that."""
    from results.ratings.services.rebuilding import read_unread_clubs

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        read_unread_clubs()
