"""Routes for protests against a disqualification, a tournament penalty or a paper result."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from games.rules.commands import Number, Text
from tournaments import permissions
from tournaments.api.tournaments import TournamentView
from tournaments.rules.protests import Choice
from tournaments.rules.results import PaperScore
from tournaments.selectors.loading import find
from tournaments.selectors.protests import TournamentProtest, find_protest, protests_of
from tournaments.services import protests
from tournaments.services.details import EntrantId
from web.api.endpoints import Page, endpoint


class NewTournamentProtest(Struct, forbid_unknown_fields=True):
    """`against` is a penalty's `seq`, an entrant's `disqualification_seq`, or a table's `paper_seq`.

    `entrant` is who protests, and staff leave it out to protest in their own name. `note` gives the grounds.
    """

    against: Number
    entrant: EntrantId | None = None
    note: Text = ""


class NewTournamentRuling(Struct, forbid_unknown_fields=True):
    """To reverse a paper result, give the right `scores`. If a `committee` decided, name its members there."""

    choice: Choice
    reason: Text = ""
    committee: Text = ""
    scores: Annotated[tuple[PaperScore, ...], Meta(max_length=16)] = ()


class ProtestsView(TournamentView):
    @endpoint(permissions.READ_TOURNAMENTS)
    def get(self, caller: Caller, tournament: str) -> Page[TournamentProtest]:
        """List the protests against the tournament's own decisions, oldest first. Those in its games are cases."""
        return Page(protests_of(find(caller.club, tournament)))

    @endpoint(permissions.LODGE_TOURNAMENT_PROTESTS, status=201)
    def post(self, caller: Caller, body: NewTournamentProtest, tournament: str) -> TournamentProtest:
        """Protest a disqualification, a penalty or a paper result, until `protest_hours` after the close."""
        return protests.lodge(self.sender(caller, tournament), body.against, body.entrant, body.note)


class OneProtestView(TournamentView):
    @endpoint(permissions.READ_TOURNAMENTS)
    def get(self, caller: Caller, tournament: str, protest: int) -> TournamentProtest:
        """Read one protest against a tournament's decision."""
        return find_protest(find(caller.club, tournament), protest)


class RulingsView(TournamentView):
    @endpoint(permissions.DECIDE_TOURNAMENT_PROTESTS, status=201)
    def post(self, caller: Caller, body: NewTournamentRuling, tournament: str, protest: int) -> TournamentProtest:
        """Decide a protest. A reversal puts it right, and signs a closed tournament again. Needs the reason."""
        sender = self.sender(caller, tournament)
        return protests.decide(sender, protest, body.choice, body.reason, body.committee, body.scores)
