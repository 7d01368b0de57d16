"""The standings, for the staff and for the room."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from tournaments import permissions
from tournaments.forms.rounds import TieForm
from tournaments.pages.frame import load, tournament_page
from tournaments.rules import merges
from tournaments.rules.ties import is_in_force
from tournaments.selectors.naming import staff_names
from tournaments.selectors.shown_standings import shown_standings
from tournaments.selectors.warnings import entered_twice
from web.pages import StaffRequest, require


@require_safe
@require(permissions.READ_TOURNAMENTS)
def standings_page(request: StaffRequest, tournament: str) -> HttpResponse:
    loaded = load(request, tournament)
    state = loaded.state
    names = staff_names(loaded)
    decisions = []
    for at, decision in enumerate(state.decisions):
        ahead = names.of(entrant for entrant in decision.ahead if entrant in state.entrants)
        behind = names.of(entrant for entrant in decision.behind if entrant in state.entrants)
        stands = is_in_force(state, at)
        can_change = stands and decision.round == len(state.released) and not state.closed
        form = TieForm(level=ahead + behind) if can_change else None
        decisions.append({"ahead": ahead, "behind": behind, "reason": decision.reason, "stands": stands, "form": form})
    return tournament_page(
        request,
        loaded,
        "standings",
        "standings",
        standings=shown_standings(loaded, names),
        adjustments=[(names.entrants[each.entrant], each) for each in state.adjustments],
        decisions=decisions,
        entered_twice=entered_twice(loaded),
        would_be_joined=bool(merges.follow(state, loaded.merges.current_id)),
        head=loaded.row.head,
    )
