"""Names for what spans tournaments: the rating list, a player's history and a season's table."""

from collections.abc import Iterable

from clubs.privacy.models import TournamentPrivacy
from clubs.privacy.names import PublicName, names_across, stricter_displays
from clubs.privacy.rules.names import shows_alike
from clubs.privacy.selectors import anonymous_players, club_privacy


class Listing:
    """Each player shows as the strictest of the club and of their tournaments, or of those of them `among` some."""

    def __init__(self, club: int, public: Iterable[str], among: Iterable[str] | None = None) -> None:
        self._club = club
        self._usual = club_privacy(club).display
        self._stricter = stricter_displays(club, among)
        self._anonymous = anonymous_players(club)
        chosen = {each.pk: each.display(self._usual) for each in TournamentPrivacy.objects.filter(club=club)}
        self.public = {tournament: chosen.get(tournament, self._usual) for tournament in public}

    def names(self, players: Iterable[str]) -> dict[str, PublicName]:
        return names_across(self._club, players, self._usual, self._stricter)

    def may_show(self, player: str, tournament: str) -> bool:
        """Whether a result may stand beside the name: only if its tournament is public, and shows the same name."""
        if tournament not in self.public:
            return False
        listed_as = self._stricter.get(player, self._usual)
        return player in self._anonymous or shows_alike(listed_as, self.public[tournament])
