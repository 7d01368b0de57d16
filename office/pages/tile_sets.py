"""The club's tile sets."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from clubs import equipment
from games.services.tile_sets import add_tile_set, confirm_tile_set, find_tile_set, is_confirmed, tile_sets_of
from office import permissions
from office.forms.equipment import BoxForm, StatusForm, TileSetForm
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
    club = request.caller.club
    statuses = equipment.Statuses(club, "tile_set")
    in_order = statuses.in_order(tile_sets_of(club))
    tile_sets = [(each, statuses.of(each.slug), is_confirmed(club, each.slug)) for each in in_order]
    return render_tab(request, "tile_sets", tile_sets=tile_sets, form=TileSetForm())


@require_POST
@require(permissions.CHOOSE_EQUIPMENT)
def set_status(request: StaffRequest, slug: str) -> HttpResponse:
    status = StatusForm.validated(request).cleaned_data["status"]
    find_tile_set(request.caller.club, slug)
    equipment.set_status(request.caller.club, request.caller.actor, "tile_set", slug, status)
    return redirect("office:tile-sets")


@require_POST
@require(permissions.CHOOSE_EQUIPMENT)
def confirm(request: StaffRequest, slug: str) -> HttpResponse:
    confirmed = BoxForm.validated(request).cleaned_data["confirmed"]
    confirm_tile_set(request.caller.club, request.caller.actor, slug, confirmed)
    return redirect("office:tile-sets")
