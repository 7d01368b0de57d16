"""The club's tile sets."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from clubs.models import Person
from games.services.tile_sets import add_tile_set, tile_sets_of
from office.api.tile_sets import NewTileSet
from office.pages.staff import club_page
from web.pages import read_form, redirect_once, staff_page


@staff_page("referee", "GET", "POST")
def tile_sets_page(request: HttpRequest, person: Person) -> HttpResponse:
    def add() -> str:
        new = read_form(request, NewTileSet, cards=re.findall(r"[^\s,;]+", request.POST.get("cards", "")))
        added = add_tile_set(person.club_id, person.actor, new.name, new.tiles, new.cards)
        messages.success(request, f"Added {added.name}. New games offer it first.")
        return "/club/tiles"

    if request.method == "POST":
        return redirect_once(request, person, add)
    return club_page(request, "tiles", "office/tile_sets.html", tile_sets=tile_sets_of(person.club_id))
