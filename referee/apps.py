from django.apps import AppConfig

from clubs.signals import players_erased
from eventlog.signals import collect_searchable
from games.signals import game_changed


class RefereeConfig(AppConfig):
    name = "referee"

    def ready(self) -> None:
        from referee.selectors.terms import searchable_in
        from referee.services import referrals  # noqa: F401 - registers its event
        from referee.services.interests import follow_erasure
        from referee.services.marks import mark_acts

        collect_searchable.connect(searchable_in)
        game_changed.connect(mark_acts)
        players_erased.connect(follow_erasure)  # after the tournaments have erased their groups' names
