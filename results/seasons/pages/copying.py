"""Start from last week."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from results.seasons import permissions
from results.seasons.forms import CopyForm
from results.seasons.rules.naming import next_name
from results.seasons.selectors.loading import seasons_of
from results.seasons.services.copying import copy_tournament, roster_of
from tournaments.models import TournamentRow
from tournaments.selectors.loading import find
from web.pages import StaffRequest, require


@require_http_methods(["GET", "POST"])
@require(permissions.MANAGE_SEASONS)
def copy_page(request: StaffRequest, tournament: str) -> HttpResponse:
    club = request.caller.club
    original = find(club, tournament)
    context = {"section": "tournaments", "original": original.row, "entrants": len(roster_of(original))}
    if request.method == "GET":
        its_seasons = [season.pk for season in seasons_of(club) if tournament in season.tournaments]
        form = CopyForm(club=club, initial={"name": next_name(original.row.name), "seasons": its_seasons})
        return render(request, "seasons/copy.html", context | {"form": form})
    form = CopyForm.validated(request, club=club)
    namesake = TournamentRow.objects.filter(club=club, name=form.cleaned_data["name"]).order_by("created_at").last()
    if namesake and request.POST.get("accepted") != namesake.pk:
        return render(request, "seasons/copy.html", context | {"form": form, "namesake": namesake})
    copy = copy_tournament(club, request.caller.actor, tournament, **form.cleaned_data)
    return redirect("tournaments:entrants", copy.id)
