"""Entering a casual game from paper, and inviting spectators to one."""

from collections.abc import Mapping, Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from clubs.models import Player
from clubs.players.doubles import near_misses
from clubs.players.selectors import player_names_in_order
from clubs.sentences import listing
from games import permissions
from games.selectors.loading import find_row
from games.services.paper import enter_paper_game
from games.spectators import set_spectator_link
from referee.forms.casual import PaperGameForm, SpectatorsForm
from results.ratings.permissions import MANAGE_RATINGS
from results.ratings.services.choices import mark_game
from web.pages import StaffRequest, require


def warn_of_doubles(request: HttpRequest, misses: Mapping[str, Sequence[Player]]) -> None:
    for name, similar in misses.items():
        others = listing(player.display_name for player in similar)
        advice = "If that is one person, a director can merge them under Club → Players."
        messages.warning(request, f"{name} is a new player, and the club also has {others}. {advice}")


@require_http_methods(["GET", "POST"])
@require(permissions.ENTER_PAPER_GAMES)
def paper_game(request: StaffRequest) -> HttpResponse:
    caller = request.caller
    may_rate = MANAGE_RATINGS.allows(caller)
    if request.method == "GET":
        known = player_names_in_order(caller.club).values()
        context = {"section": "tables", "known": known, "form": PaperGameForm(may_rate=may_rate)}
        return render(request, "referee/paper_game.html", context)
    form = PaperGameForm.validated(request, may_rate=may_rate)
    misses = near_misses(caller.club, [seat.player for seat in form.seats()])
    row = enter_paper_game(caller.club, caller.actor, form.cleaned_data["played_on"], form.seats()).row
    if form.cleaned_data.get("rated"):
        mark_game(row, caller.actor, rated=True)
    messages.success(request, "The game is entered. Adjusting its points corrects it, and voiding takes it away.")
    warn_of_doubles(request, misses)
    return redirect("referee:game", row.pk)


@require_POST
@require(permissions.INVITE_SPECTATORS)
def spectators(request: StaffRequest, game: str) -> HttpResponse:
    row = find_row(request.caller, game)
    is_open = SpectatorsForm.validated(request).cleaned_data["do"] == "open"
    set_spectator_link(row, request.caller.actor, is_open)
    messages.success(request, "Anyone with the link can now watch." if is_open else "The link no longer works.")
    return redirect("referee:game", game)
