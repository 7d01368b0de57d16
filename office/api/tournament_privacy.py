"""Who sees a tournament, and how its names show."""

from msgspec import Struct

from clubs.callers import Caller
from clubs.privacy.rules.names import Style
from clubs.privacy.selectors import display_of, tournament_privacy
from clubs.privacy.services import TournamentPrivacyChanges
from results.publishing.permissions import CHOOSE_PRIVACY
from tournaments.selectors.loading import LoadedTournament, find
from tournaments.services.editing import Sender
from tournaments.services.privacy import choose_privacy
from web.api.endpoints import ApiView, endpoint
from web.permissions import READ_CLUB


class NamesShown(Struct):
    names: Style
    groups: bool


class TournamentPrivacyInfo(Struct):
    """Null `names` or `groups` follow the club. `shown` is what then holds."""

    public: bool
    names: Style | None
    groups: bool | None
    shown: NamesShown


def _info(tournament: LoadedTournament) -> TournamentPrivacyInfo:
    chosen = tournament_privacy(tournament.club, tournament.id)
    shown = NamesShown(*display_of(tournament.club, tournament.id))
    return TournamentPrivacyInfo(tournament.row.public, chosen.style, chosen.groups, shown)


class TournamentPrivacyView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, tournament: str) -> TournamentPrivacyInfo:
        """Read who sees a tournament, and how its names show in public."""
        return _info(find(caller.club, tournament))

    @endpoint(CHOOSE_PRIVACY, status=201)
    def post(self, caller: Caller, body: TournamentPrivacyChanges, tournament: str) -> TournamentPrivacyInfo:
        """Choose who sees a tournament, and how its names show. A closed one stays closed, with its signed hash."""
        return _info(choose_privacy(Sender(caller.club, tournament, caller.actor), body))
