"""A round's tables: changing seats, playing one again, and paper results."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from tournaments import permissions
from tournaments.forms.rounds import PaperResultForm, SeatingForm
from tournaments.pages.frame import ask_first, load, question_for, sender_of, tournament_page
from tournaments.rules import consequences
from tournaments.rules.progress import has_begun
from tournaments.rules.state import Tournament
from tournaments.selectors.naming import staff_names
from tournaments.selectors.pads import unsent_play_at
from tournaments.selectors.progress import game_rows, progress_of
from tournaments.selectors.protests import has_an_interest
from tournaments.selectors.warnings import doubts_about_paper
from tournaments.services import results, rounds
from web.pages import StaffRequest, require


def _back_to_round(tournament: str, state: Tournament, number: int) -> HttpResponse:
    if number == len(state.stages):
        return redirect("tournaments:rounds", tournament)
    return redirect("tournaments:round", tournament, number)


@require_http_methods(["GET", "POST"])
@require(permissions.RUN_TOURNAMENTS)
def seating(request: StaffRequest, tournament: str, round: int) -> HttpResponse:
    loaded = load(request, tournament)
    state = loaded.state
    stage = state.stage(round)
    names = staff_names(loaded)
    games = progress_of(game_rows(stage))
    open_tables = [table for table in stage.tables if not has_begun(table, games)]
    numbers = [table.number for table in open_tables]
    if request.method == "POST":
        if moves := SeatingForm.validated(request, state=state, stage=stage, names=names, open_tables=numbers).moves():
            warnings = unsent_play_at(loaded, round, moves)
            if question := question_for(request, warnings):
                return ask_first(request, loaded, question, "Change the seats anyway", request.path)
            rounds.move(sender_of(request, tournament), round, moves, even_if_unsent=bool(warnings))
        return _back_to_round(tournament, state, round)
    form = SeatingForm(state=state, stage=stage, names=names, open_tables=numbers)
    unseated = [entrant.id for entrant in names.alphabetical(set(state.active) - stage.seated)]
    return tournament_page(
        request,
        loaded,
        "seating",
        "rounds",
        stage=stage,
        in_words=consequences.round_in_words(state, stage),
        form=form,
        unseated=form.fields_of([*unseated, *stage.byes]),
        tables=[(table.number, state.division_of(table), form.fields_of(table.entrants)) for table in open_tables],
    )


@require_POST
@require(permissions.RUN_TOURNAMENTS)
def play_again(request: StaffRequest, tournament: str, round: int, table: int) -> HttpResponse:
    loaded = rounds.play_again(sender_of(request, tournament), round, table)
    return _back_to_round(tournament, loaded.state, round)


@require_http_methods(["GET", "POST"])
@require(permissions.ENTER_RESULTS)
def paper(request: StaffRequest, tournament: str, round: int, table: int) -> HttpResponse:
    loaded = load(request, tournament)
    stage = loaded.state.stage(round)
    played = stage.table(table)
    names = staff_names(loaded)
    page = {"table": played, "in_words": consequences.round_in_words(loaded.state, stage)}
    if request.method == "GET":
        form = PaperResultForm(table=played, names=names)
        return tournament_page(request, loaded, "paper", "rounds", form=form, **page)
    form = PaperResultForm.validated(request, table=played, names=names)
    warnings = doubts_about_paper(loaded, form.scores())
    warnings += consequences.of_correcting(loaded.state, stage)
    if has_an_interest(loaded, request.caller.actor, played.entrants):
        warnings.append("You have an interest in a player at this table, so this entry will be marked in the record.")
    if question := question_for(request, warnings):
        return tournament_page(request, loaded, "paper", "rounds", form=form, question=question, **page)
    sender = sender_of(request, tournament)
    results.enter_paper_result(sender, round, table, form.scores(), form.cleaned_data["reason"])
    messages.success(request, f"The result of table {table} is in.")
    return _back_to_round(tournament, loaded.state, round)
