"""Correcting the rating from which a player starts."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from clubs.players.selectors import find_player
from results.ratings import permissions
from results.ratings.forms import StartForm
from results.ratings.rules import NEWCOMER
from results.ratings.services.starting import correct_starting_rating
from web.pages import StaffRequest, require


@require_POST
@require(permissions.MANAGE_RATINGS)
def correct_start(request: StaffRequest, player: str) -> HttpResponse:
    found = find_player(request.caller.club, player)
    rating = StartForm.validated(request).cleaned_data["rating"]
    correct_starting_rating(found, request.caller.actor, rating)
    messages.success(request, f"Their rating starts from {rating or NEWCOMER.rating}.")
    return redirect("ratings:player", found.pk)
