from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from eventlog.streams import register
        from eventlog.sweeps import SWEEPS
        from games.services import subscribers
        from tournaments import sentences  # noqa: F401 - registers itself
        from tournaments.services.results import follow_game
        from tournaments.services.room import sweep_round_clocks
        from tournaments.stream import TOURNAMENT_STREAM

        register(TOURNAMENT_STREAM)
        subscribers.append(follow_game)
        SWEEPS.append(sweep_round_clocks)
