"""Club → Server, and restoring a backup on a new install."""

from datetime import datetime

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from clubs.models import Club
from clubs.restoring import access_of, replace_access
from eventlog.refusals import NotNow
from kerflip_api.storage.disk import has_room_to_restore
from kerflip_api.upkeep.forms import RestoreForm
from kerflip_api.upkeep.permissions import KEEP_SERVER
from kerflip_api.upkeep.selectors import server_info
from kerflip_api.upkeep.services import download_backup, restore_while_serving
from office.pages.signing_in import check_set_up_link
from web.connections import check_private
from web.pages import StaffRequest, require, server_url


@require_safe
@require(KEEP_SERVER)
def server_page(request: StaffRequest) -> HttpResponse:
    server = server_info(request.caller.club, server_url(request))
    access = access_of(request.caller.club) if server.restored_access else None
    context = {"section": "club", "tab": "server", "server": server, "access": access}
    return render(request, "upkeep/server.html", context)


@require_safe
@require(KEEP_SERVER)
def backup(request: StaffRequest) -> FileResponse:
    return download_backup(request.caller)


@require_POST
@require(KEEP_SERVER)
def replace(request: StaffRequest) -> HttpResponse:
    replace_access(request.caller.club, request.caller.actor)
    messages.success(request, "Every API token is revoked, and every card is replaced. Print the cards again.")
    return redirect("upkeep:server")


@require_http_methods(["GET", "POST"])
def restore_page(request: HttpRequest, secret: str) -> HttpResponse:
    check_private(request)
    check_set_up_link(secret)
    if request.method == "GET":
        return render(request, "upkeep/restore.html", {"form": RestoreForm(), "secret": secret})
    if not has_room_to_restore(int(request.META.get("CONTENT_LENGTH") or 0)):
        raise NotNow("disk_full", "The server's disk has too little room for that backup. Delete some other files.")
    file = RestoreForm.validated(request).cleaned_data["file"]
    taken_at = datetime.fromisoformat(restore_while_serving(file, file.name))
    clubs = [(club, access_of(club.pk)) for club in Club.objects.order_by("name")]
    return render(request, "upkeep/restored.html", {"taken_at": taken_at, "clubs": clubs})
