"""A tournament's protests, and the page of a decision, where a protest against it is lodged and decided."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from clubs.audit import club_stream
from clubs.directors import has_one_referee
from clubs.remarks import add_remark
from eventlog import store
from tournaments import permissions
from tournaments.forms.protests import PaperReversalForm, ProtestForm, RejectionForm, ReversalForm
from tournaments.pages.frame import ask_first, load, question_for, tournament_page
from tournaments.rules import consequences, late_protests
from tournaments.rules.protests import Choice, check_stands, standing_sanctions, stands
from tournaments.rules.results import PaperScore
from tournaments.selectors.loading import LoadedTournament
from tournaments.selectors.naming import staff_names
from tournaments.selectors.protest_history import history_of
from tournaments.selectors.protests import (
    TournamentProtest,
    find_decision,
    find_decisions,
    find_protest,
    marks_for,
    protests_of,
)
from tournaments.selectors.warnings import doubts_about_paper
from tournaments.services import protests
from tournaments.services.editing import Sender
from web.pages import StaffRequest, require


def _time_for_protests(tournament: LoadedTournament) -> dict[str, Any]:
    state = tournament.state
    return {"ends_at": late_protests.protests_end_at(state), "in_time": late_protests.is_in_time(state, store.now())}


@require_safe
@require(permissions.READ_TOURNAMENTS)
def protests_page(request: StaffRequest, tournament: str) -> HttpResponse:
    loaded = load(request, tournament)
    return tournament_page(
        request,
        loaded,
        "protests",
        "protests",
        protests=protests_of(loaded),
        sanctions=find_decisions(loaded, standing_sanctions(loaded.state)),
        **_time_for_protests(loaded),
    )


def _reversal_options(
    tournament: LoadedTournament, protest: TournamentProtest
) -> tuple[type[ReversalForm], dict[str, Any]]:
    subject = protest.subject
    if not (subject.round and subject.table):
        return ReversalForm, {}
    table = tournament.state.stage(subject.round).table(subject.table)
    return PaperReversalForm, {"table": table, "names": staff_names(tournament)}


def _to_decide(request: StaffRequest, tournament: LoadedTournament, protest: TournamentProtest) -> dict[str, Any]:
    marks = marks_for(tournament, protest, request.caller.actor)
    context: dict[str, Any] = {
        "waiting": protest,
        "marks": marks,
        "asks_first": marks and "alone" not in request.GET and not has_one_referee(request.caller.club),
        "rejection_form": RejectionForm(),
    }
    if stands(tournament.state, protest.against):
        form, options = _reversal_options(tournament, protest)
        context["reversal_form"] = form(**options)
        context["costs"] = consequences.of_reversing(tournament.state, protest.subject.round)
    return context


def _protest_form_options(tournament: LoadedTournament, seq: int) -> dict[str, Any]:
    concerned = [each for each in find_decision(tournament, seq).subject.entrants if each in tournament.state.entrants]
    return {"concerned": staff_names(tournament).of(concerned)}


@require_safe
@require(permissions.READ_TOURNAMENTS)
def decision_page(request: StaffRequest, tournament: str, decision: int) -> HttpResponse:
    loaded = load(request, tournament)
    found = find_decision(loaded, decision)
    against_it = [protest for protest in protests_of(loaded) if protest.against == decision]
    context = _time_for_protests(loaded) | {"stands": stands(loaded.state, decision)}
    if against_it and against_it[-1].ruling is None:
        context |= _to_decide(request, loaded, against_it[-1])
    elif context["stands"]:
        context["protest_form"] = ProtestForm(**_protest_form_options(loaded, decision))
    history = history_of(loaded, found, against_it)
    return tournament_page(request, loaded, "decision", "protests", decision=found, history=history, **context)


def _sender(request: StaffRequest, tournament: str) -> Sender:
    return Sender(request.caller.club, tournament, request.caller.actor)


@require_POST
@require(permissions.LODGE_TOURNAMENT_PROTESTS)
def lodge(request: StaffRequest, tournament: str, decision: int) -> HttpResponse:
    loaded = load(request, tournament)
    check_stands(loaded.state, decision)
    typed = ProtestForm.validated(request, **_protest_form_options(loaded, decision)).cleaned_data
    protest = protests.lodge(_sender(request, tournament), decision, typed["entrant"] or None, typed["note"])
    messages.success(request, "The protest is lodged, and waits at the desk.")
    return redirect(protest.url)


def _decide(
    request: StaffRequest, tournament: str, number: int, choice: Choice, typed: dict[str, Any], scores: list[PaperScore]
) -> HttpResponse:
    caller = request.caller
    decided = protests.decide(_sender(request, tournament), number, choice, typed["reason"], typed["committee"], scores)
    assert decided.ruling is not None
    if typed["remark"]:
        add_remark(caller.club, caller.actor, club_stream(caller.club), decided.ruling.seq, typed["remark"])
    messages.success(request, "The protest is decided.")
    return redirect(decided.url)


@require_POST
@require(permissions.DECIDE_TOURNAMENT_PROTESTS)
def reject(request: StaffRequest, tournament: str, protest: int) -> HttpResponse:
    return _decide(request, tournament, protest, "stands", RejectionForm.validated(request).cleaned_data, [])


@require_POST
@require(permissions.DECIDE_TOURNAMENT_PROTESTS)
def reverse(request: StaffRequest, tournament: str, protest: int) -> HttpResponse:
    loaded = load(request, tournament)
    found = find_protest(loaded, protest)
    check_stands(loaded.state, found.against)
    form_class, options = _reversal_options(loaded, found)
    form = form_class.validated(request, **options)
    scores = form.scores() if isinstance(form, PaperReversalForm) else []
    if scores and (question := question_for(request, doubts_about_paper(loaded, scores))):
        return ask_first(request, loaded, question, "That is right: reverse it", found.url)
    return _decide(request, tournament, protest, "reversed", form.cleaned_data, scores)
