from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from clubs.players import merging, namesakes
        from eventlog import news
        from eventlog.jobs import JOBS
        from eventlog.streams import AFTER_ERASURE, register
        from games import sentences, spectators  # noqa: F401 - they register themselves
        from games.selectors import paper  # noqa: F401
        from games.services.certificates import certify_result
        from games.services.changes import subscribers
        from games.services.locking import forget_games
        from games.services.merging import refuse_opponents
        from games.services.renaming import wake_games_of
        from games.stream import GAME_STREAM, show_erasures
        from games.tasks import fire_due_deadlines

        register(GAME_STREAM)
        AFTER_ERASURE.append(show_erasures)
        subscribers.append(certify_result)
        merging.subscribers.append(refuse_opponents)
        namesakes.subscribers.append(wake_games_of)
        news.subscribers.append(forget_games)
        JOBS.append(fire_due_deadlines)
