"""One entrant's page: putting the entry right, penalties, disqualification and removal."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from msgspec import UNSET

from tournaments import permissions
from tournaments.forms.entrants import AdjustmentForm, EditEntrantForm
from tournaments.forms.settings import DisqualificationForm, ReinstatementForm
from tournaments.pages.frame import ask_first, load, question_for, sender_of, tournament_page
from tournaments.rules import consequences, entries
from tournaments.rules.discipline import disqualification_of
from tournaments.selectors.loading import LoadedTournament
from tournaments.selectors.naming import staff_names
from tournaments.services import details, discipline
from web.pages import StaffRequest, require


def _load_with(request: StaffRequest, tournament: str, entrant: str) -> LoadedTournament:
    loaded = load(request, tournament)
    if entrant not in loaded.state.entrants:
        raise Http404
    return loaded


@require_http_methods(["GET", "POST"])
@require(permissions.RUN_TOURNAMENTS)
def entrant_page(request: StaffRequest, tournament: str, entrant: str) -> HttpResponse:
    loaded = _load_with(request, tournament, entrant)
    state = loaded.state
    entrant = state.entry_of(entrant)
    names = staff_names(loaded)
    if request.method == "GET":
        return tournament_page(
            request,
            loaded,
            "entrant",
            "entrants",
            entrant=names.entrants[entrant],
            was_seated=state.was_seated(entrant),
            adjustments=[each for each in state.adjustments if state.entry_of(each.entrant) == entrant],
            disqualification=disqualification_of(state, entrant),
            is_unrated=state.entrants[entrant].unrated,
            form=EditEntrantForm(state=state, names=names, entrant=entrant),
            adjustment_form=AdjustmentForm(),
            disqualification_form=DisqualificationForm(),
            reinstatement_form=ReinstatementForm(),
        )
    edit = EditEntrantForm.validated(request, state=state, names=names, entrant=entrant).edit()
    changes_division = edit.division not in (UNSET, state.entrants[entrant].division)
    if changes_division and (question := question_for(request, consequences.of_leaving_the_draft(state, entrant))):
        return ask_first(request, loaded, question, "Change the division", request.path)
    edited = details.edit_entrant(sender_of(request, tournament), edit)
    saved = f"The entry of {edited.name(entrant)} is saved."
    if edited.state.stages:
        saved += " Seats that are already drafted stay as they are."
    messages.success(request, saved)
    return redirect("tournaments:entrants", tournament)


@require_POST
@require(permissions.RUN_TOURNAMENTS)
def remove(request: StaffRequest, tournament: str, entrant: str) -> HttpResponse:
    loaded = _load_with(request, tournament, entrant)
    entries.remove(loaded.state, entrant, loaded.name)
    if question := question_for(request, consequences.of_leaving_the_draft(loaded.state, entrant)):
        back = reverse("tournaments:entrant", args=[tournament, entrant])
        return ask_first(request, loaded, question, "Remove the entry", back)
    name = loaded.name(entrant)
    details.remove_entrant(sender_of(request, tournament), entrant)
    messages.success(request, f"The entry of {name} is removed.")
    return redirect("tournaments:entrants", tournament)


@require_POST
@require(permissions.RUN_TOURNAMENTS)
def adjust_points(request: StaffRequest, tournament: str, entrant: str) -> HttpResponse:
    form = AdjustmentForm.validated(request)
    discipline.adjust_points(sender_of(request, tournament), entrant, form.change(), form.cleaned_data["reason"])
    messages.success(request, "It is on the record, and in the standings.")
    return redirect("tournaments:entrant", tournament, entrant)


@require_POST
@require(permissions.RUN_TOURNAMENTS)
def disqualify(request: StaffRequest, tournament: str, entrant: str) -> HttpResponse:
    asked = DisqualificationForm.validated(request).cleaned_data
    discipline.disqualify(sender_of(request, tournament), entrant, asked["reason"], asked["unrate"])
    return redirect("tournaments:entrant", tournament, entrant)


@require_POST
@require(permissions.RUN_TOURNAMENTS)
def reinstate(request: StaffRequest, tournament: str, entrant: str) -> HttpResponse:
    reason = ReinstatementForm.validated(request).cleaned_data["reason"]
    discipline.reinstate(sender_of(request, tournament), entrant, reason)
    return redirect("tournaments:entrant", tournament, entrant)
