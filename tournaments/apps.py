from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from clubs import erasure
        from clubs.players import merging
        from clubs.privacy.names import entry_lists
        from eventlog.jobs import JOBS
        from eventlog.streams import AFTER_ERASURE, AFTER_REBUILD, register
        from games.selectors.briefings import briefers
        from games.services.changes import subscribers
        from tournaments import sentences  # noqa: F401 - registers itself
        from tournaments.projections import rebuild_protests
        from tournaments.selectors.briefings import brief
        from tournaments.selectors.loading import entry_list
        from tournaments.services.erasure import erase_group_names
        from tournaments.services.following import follow_erasure, follow_merge
        from tournaments.services.results import follow_game
        from tournaments.services.room import keep_round_clocks
        from tournaments.stream import TOURNAMENT_STREAM, show_erasures

        register(TOURNAMENT_STREAM)
        AFTER_ERASURE.append(show_erasures)
        AFTER_REBUILD.append(rebuild_protests)
        subscribers.append(follow_game)
        erasure.subscribers.append(erase_group_names)
        erasure.subscribers.append(follow_erasure)
        merging.subscribers.append(follow_merge)
        entry_lists.append(entry_list)
        briefers.append(brief)
        JOBS.append(keep_round_clocks)
