"""The club's players."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from clubs.erasure import erase_name
from clubs.models import Player
from clubs.players.editing import edit_player
from office import permissions
from office.forms.players import PlayerSearchForm, RenameForm
from office.pages.frame import render_tab
from web.pages import StaffRequest, require

_SHOWN = 100


@require_safe
@require(permissions.RENAME_PLAYERS)
def players_page(request: StaffRequest) -> HttpResponse:
    form = PlayerSearchForm.validated(request)
    players = Player.objects.filter(club=request.caller.club, name__icontains=form.cleaned_data["search"])
    return render_tab(request, "players", players=players.order_by("name")[:_SHOWN], count=players.count(), form=form)


@require_POST
@require(permissions.RENAME_PLAYERS)
def rename(request: StaffRequest, player: str) -> HttpResponse:
    renamed = get_object_or_404(Player, club=request.caller.club, pk=player)
    form = RenameForm.validated(request)
    renamed = edit_player(renamed, request.caller.actor, name=form.cleaned_data["name"])
    messages.success(request, f"The player is now {renamed.name}, in every game.")
    return redirect("office:players")


@require_POST
@require(permissions.ERASE_NAMES)
def erase(request: StaffRequest, player: str) -> HttpResponse:
    erase_name(get_object_or_404(Player, club=request.caller.club, pk=player), request.caller.actor)
    messages.success(request, "The name is erased. The games stay, and still verify.")
    return redirect("office:players")
