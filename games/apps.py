from django.apps import AppConfig

from clubs.signals import players_merging, players_renamed
from eventlog.signals import pre_rebuild, texts_erased


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from eventlog.jobs import JOBS
        from eventlog.streams import register
        from games import sentences  # noqa: F401 - registers itself
        from games.services.following import refuse_opponents, wake_games_of
        from games.services.paper import rebuild_paper_games
        from games.spectators import rebuild_spectator_links
        from games.stream import GAME_STREAM, show_erasures
        from games.tasks import fire_due_deadlines

        register(GAME_STREAM)
        pre_rebuild.connect(rebuild_paper_games)
        pre_rebuild.connect(rebuild_spectator_links)
        texts_erased.connect(show_erasures)
        players_merging.connect(refuse_opponents)
        players_renamed.connect(wake_games_of)
        JOBS.append(fire_due_deadlines)
