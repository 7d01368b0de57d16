"""The club's tile sets."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from games.services.tile_sets import add_tile_set, tile_sets_of
from office import permissions
from office.forms.equipment import TileSetForm
from office.pages.frame import render_tab
from web.pages import StaffRequest, require


@require_http_methods(["GET", "POST"])
@require(permissions.KEEP_EQUIPMENT)
def tile_sets_page(request: StaffRequest) -> HttpResponse:
    if request.method == "POST":
        form = TileSetForm.validated(request)
        added = add_tile_set(request.caller.club, request.caller.actor, **form.cleaned_data)
        messages.success(request, f"Added {added.name}. New games offer it first.")
        return redirect("office:tile-sets")
    return render_tab(request, "tile_sets", tile_sets=tile_sets_of(request.caller.club), form=TileSetForm())
