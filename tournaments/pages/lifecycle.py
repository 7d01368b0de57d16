"""The list of tournaments, a new one, its settings and its standings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from msgspec.structs import asdict

from clubs.dictionaries import dictionaries_of
from clubs.models import Person
from games.pages.options import options_of
from games.services.tile_sets import tile_sets_of
from tournaments.api.tournaments import Reason
from tournaments.models import TournamentRow
from tournaments.pages.showing import sender_of, tournament_page
from tournaments.rules import TIE_BREAKS
from tournaments.selectors.loading import find
from tournaments.selectors.standings import standing_documents
from tournaments.services import lifecycle
from web.pages import public_url, read_form, redirect_once, staff_page


@staff_page("viewer")
def index(request: HttpRequest, person: Person) -> HttpResponse:
    rows = TournamentRow.objects.filter(club=person.club_id).order_by("-created_at")
    return render(request, "tournaments/index.html", {"section": "tournaments", "rows": rows})


@staff_page("director", "GET", "POST")
def new(request: HttpRequest, person: Person) -> HttpResponse:
    def create() -> str:
        asked = read_form(request, lifecycle.NewTournament, **asdict(options_of(request)))
        return f"/tournaments/{lifecycle.create(person.club_id, person.actor, asked).id}/entrants"

    if request.method == "POST":
        return redirect_once(request, person, create)
    context = {
        "section": "tournaments",
        "lists": dictionaries_of(person.club_id),
        "tile_sets": tile_sets_of(person.club_id),
    }
    return render(request, "tournaments/new.html", context)


@staff_page("director", "GET", "POST")
def settings(request: HttpRequest, person: Person, tournament: str) -> HttpResponse:
    if request.method == "POST":
        given = {
            "tie_breaks": [each for each in request.POST.getlist("tie_break") if each],
            "round_minutes": request.POST.get("round_minutes") or None,
            "public": "public" in request.POST,
        }
        lifecycle.configure(sender_of(person, tournament), read_form(request, lifecycle.NewSettings, **given))
        messages.success(request, "The settings are saved.")
        return redirect(request.path)
    loaded = find(person.club_id, tournament)
    chosen = [*loaded.state.settings.tie_breaks, *[""] * len(TIE_BREAKS)][: len(TIE_BREAKS)]
    return tournament_page(request, loaded, "settings", "settings", chosen=chosen, tie_breaks=TIE_BREAKS)


@staff_page("viewer")
def standings(request: HttpRequest, person: Person, tournament: str) -> HttpResponse:
    loaded = find(person.club_id, tournament)
    url = public_url(request, f"/t/{tournament}")
    return tournament_page(
        request, loaded, "standings", "standings", standings=standing_documents(loaded), url=url, head=loaded.row.head
    )


@staff_page("director", "POST")
def close(request: HttpRequest, person: Person, tournament: str) -> HttpResponse:
    lifecycle.close(sender_of(person, tournament))
    messages.success(request, "The tournament is closed, and its standings are signed.")
    return redirect(f"/tournaments/{tournament}/standings")


@staff_page("director", "POST")
def reopen(request: HttpRequest, person: Person, tournament: str) -> HttpResponse:
    lifecycle.reopen(sender_of(person, tournament), read_form(request, Reason).reason)
    return redirect(f"/tournaments/{tournament}")
