from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from eventlog.streams import register
        from eventlog.sweeps import SWEEPS
        from games.stream import GAME_STREAM
        from games.tasks import sweep_deadlines

        register(GAME_STREAM)
        SWEEPS.append(sweep_deadlines)
