"""The club's tile sets."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from clubs import equipment
from games.services.tile_sets import add_tile_set, find_tile_set, tile_sets_of
from office import permissions
from office.forms.equipment import StatusForm, TileSetForm
from office.pages.frame import render_tab
from web.pages import StaffRequest, require


@require_http_methods(["GET", "POST"])
@require(permissions.KEEP_EQUIPMENT)
def tile_sets_page(request: StaffRequest) -> HttpResponse:
    if request.method == "POST":
        form = TileSetForm.validated(request)
        added = add_tile_set(request.caller.club, request.caller.actor, **form.cleaned_data)
        messages.success(request, f"Added {added.name}. Games can now choose it.")
        return redirect("office:tile-sets")
    statuses = equipment.Statuses(request.caller.club, "tile_set")
    tile_sets = [(each, statuses.of(each.slug)) for each in statuses.in_order(tile_sets_of(request.caller.club))]
    return render_tab(request, "tile_sets", tile_sets=tile_sets, form=TileSetForm())


@require_POST
@require(permissions.CHOOSE_EQUIPMENT)
def set_status(request: StaffRequest, slug: str) -> HttpResponse:
    status = StatusForm.validated(request).cleaned_data["status"]
    find_tile_set(request.caller.club, slug)
    equipment.set_status(request.caller.club, request.caller.actor, "tile_set", slug, status)
    return redirect("office:tile-sets")
