"""Cases, their evidence, claims and referrals, and what a rewind would do."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from games.models import GameRow
from games.rules.commands import Number
from games.rules.events import CaseKind
from games.selectors.loading import find_game, find_row, load
from referee import permissions
from referee.selectors import cases
from referee.selectors.case_files import CaseFile, Cases
from referee.selectors.cases import ListedCase
from referee.selectors.filters import LAST_POSITION
from referee.selectors.rewinds import RewindEffect, effect_of_rewind
from referee.services import claims
from web.api.endpoints import ApiView, Nothing, Page, endpoint, narrowed
from web.pagination import next_url, paginate
from web.permissions import READ_CLUB

Id = Annotated[str, Meta(max_length=36)]
Points = Annotated[str, Meta(pattern=r"^-?[0-9]{1,5}(,-?[0-9]{1,5}){0,3}$", description="By seat, such as `40,-35`.")]


class CasesQuery(Struct):
    kind: CaseKind | None = None
    game: Id | None = None
    tournament: Id | None = None
    open: bool = True
    before: Annotated[int, Meta(ge=0, le=LAST_POSITION, description="The cursor, as `next` gives it.")] | None = None
    limit: Annotated[int, Meta(ge=1, le=500, description="For closed cases.")] = 100


class CasesView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, query: CasesQuery) -> Page[ListedCase]:
        """List the club's open cases, oldest first, all on one page.

        With `open=false`, it lists the closed ones, newest first, by pages.
        """
        if query.open:
            rows = narrowed(
                cases.open_rows(caller.club), kind=query.kind, game=query.game, game__tournament=query.tournament
            )
            return Page(cases.queue_of(rows))
        events = cases.closed(cases.openings(caller.club, query.kind))
        if query.tournament:
            events = events.filter(stream__in=GameRow.objects.filter(tournament=query.tournament).values("pk"))
        events = narrowed(events, stream=query.game, position__lt=query.before)
        found, before = paginate(lambda count: events[:count], query.limit, lambda event: event.position)
        return Page(cases.cases_opened_by(found), next_url(self.request, before=before))


class CaseQuery(Struct):
    points: Points | None = None


class CaseView(ApiView):
    @endpoint(permissions.READ_AUDIT)
    def get(self, caller: Caller, query: CaseQuery, game: str, case: int) -> CaseFile:
        """Read a case, with its evidence, the effect of each option, and its rulings.

        Until it is ruled on, that needs the referee role. `points` previews a protest's reversal by those changes.
        """
        game_cases = Cases(find_game(caller, game))
        permissions.to_see_case(game_cases.docket(case)).check(caller)
        return game_cases.file(case, tuple(map(int, query.points.split(","))) if query.points else None)


class NewClaim(Struct, forbid_unknown_fields=True):
    """`take_over_from` is the id of the referee who holds it. With `release`, give up one's own claim."""

    take_over_from: Id | None = None
    release: bool = False


class ClaimsView(ApiView):
    @endpoint(permissions.WORK_THE_DESK, status=201)
    def post(self, caller: Caller, body: NewClaim, game: str, case: int) -> ListedCase:
        """Tell the other referees that you are on the way to a case. Another's ruling is then marked `over_claim`."""
        row = find_row(caller, game)
        game_cases = Cases(load(row))
        game_cases.docket(case)
        if body.release:
            claims.let_go(row, case, caller.actor.id)
        else:
            claims.claim(row, case, caller.actor.id, body.take_over_from)
        return Cases(game_cases.loaded).listed(case)


class ReferralsView(ApiView):
    @endpoint(permissions.WORK_THE_DESK, status=201)
    def post(self, caller: Caller, body: Nothing, game: str, case: int) -> ListedCase:
        """Put a case before the other referees and the director, and let go of your claim on it."""
        loaded = find_game(caller, game)
        Cases(loaded).docket(case)
        claims.refer(loaded.row, case, caller.actor)
        return Cases(loaded).listed(case)


class RewindQuery(Struct):
    to: Annotated[Number, Meta(description="The last event that should stand.")]


class RewindEffectView(ApiView):
    @endpoint(permissions.WORK_THE_DESK)
    def get(self, caller: Caller, query: RewindQuery, game: str) -> RewindEffect:
        """See what a rewind would strike out or bring back, and how the points would change."""
        return effect_of_rewind(find_game(caller, game), query.to)
