"""Saying whether a game or a tournament is rated."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.selectors.loading import find_row
from results.ratings import permissions
from results.ratings.forms import MarkForm
from results.ratings.services import choices
from tournaments.selectors.loading import find
from web.navigation import page_url
from web.pages import StaffRequest, require


@require_POST
@require(permissions.MANAGE_RATINGS)
def mark_game(request: StaffRequest, game: str) -> HttpResponse:
    row = find_row(request.caller, game)
    rated = MarkForm.validated(request).cleaned_data["rated"]
    choices.mark_game(row, request.caller.actor, rated)
    messages.success(request, f"The game is {'rated' if rated else 'not rated'}.")
    return redirect(page_url("game", game))


@require_POST
@require(permissions.MANAGE_RATINGS)
def mark_tournament(request: StaffRequest, tournament: str) -> HttpResponse:
    row = find(request.caller.club, tournament).row
    rated = MarkForm.validated(request).cleaned_data["rated"]
    choices.mark_tournament(row, request.caller.actor, rated)
    messages.success(request, f"The tournament is {'rated' if rated else 'not rated'}.")
    return redirect("ratings:tournament", tournament)
