from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from eventlog.streams import register
        from eventlog.sweeps import SWEEPS
        from games import sentences  # noqa: F401 - registers itself
        from games.certificates import certify_result
        from games.services import subscribers
        from games.stream import GAME_STREAM
        from games.tasks import sweep_deadlines

        register(GAME_STREAM)
        subscribers.append(certify_result)
        SWEEPS.append(sweep_deadlines)
