from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from clubs.players import merging, namesakes
        from eventlog.jobs import JOBS
        from eventlog.streams import AFTER_ERASURE, BEFORE_REBUILD, register
        from games import sentences  # noqa: F401 - registers itself
        from games.services.certificates import certify_result
        from games.services.changes import subscribers
        from games.services.merging import refuse_opponents
        from games.services.paper import rebuild_paper_games
        from games.services.renaming import wake_games_of
        from games.spectators import rebuild_spectator_links
        from games.stream import GAME_STREAM, show_erasures
        from games.tasks import fire_due_deadlines

        register(GAME_STREAM)
        BEFORE_REBUILD.extend([rebuild_paper_games, rebuild_spectator_links])
        AFTER_ERASURE.append(show_erasures)
        subscribers.append(certify_result)
        merging.subscribers.append(refuse_opponents)
        namesakes.subscribers.append(wake_games_of)
        JOBS.append(fire_due_deadlines)
