"""Importing a roster, with a preview."""

import hashlib

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from clubs.sentences import counted
from tournaments import permissions
from tournaments.forms.imports import RosterUpload
from tournaments.pages.entrants import render_entrants
from tournaments.pages.frame import load, sender_of
from tournaments.services import entrants
from tournaments.services.matching import match_roster
from uploads.errors import UnreadableFile
from web.pages import StaffRequest, require


def _roster(request: HttpRequest) -> RosterUpload:
    if "file" in request.FILES:
        return RosterUpload.of(request)
    fields = {name: request.POST.get(name, "") for name in RosterUpload.text_fields}
    return RosterUpload(request.POST.get("pasted", "").encode(), fields)


@require_POST
@require(permissions.RUN_TOURNAMENTS)
def import_roster(request: StaffRequest, tournament: str) -> HttpResponse:
    """Enters only the very rows that the last preview showed. Anything else is previewed first."""
    loaded = load(request, tournament)
    try:
        upload = _roster(request)
    except UnreadableFile as error:
        if not error.extra.get("columns"):
            raise
        return render_entrants(request, loaded, unclear=error.detail, columns=error.extra["columns"])
    digest = hashlib.sha256(repr(upload.rows).encode()).hexdigest()
    if request.POST.get("previewed") == digest:
        added = sum(new for _, new in entrants.enter_roster(sender_of(request, tournament), upload.rows))
        messages.success(request, f"Entered {counted(added, 'player')}.")
        return redirect("tournaments:entrants", tournament)
    known = [match.entrant for match in match_roster(loaded, upload.rows)]
    preview = list(zip(upload.roster.entrants, known, strict=True))
    return render_entrants(
        request,
        loaded,
        roster=upload.roster,
        columns=upload.roster.columns,
        preview=preview,
        digest=digest,
        new=known.count(None),
    )
