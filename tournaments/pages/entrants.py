"""The entrants' page: entering, importing with a preview, and checking in."""

import hashlib
from typing import Any, Literal

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from clubs.models import Person
from clubs.sentences import counted
from tournaments.api.entrants import NewEntrant, OneEntrant, RosterUpload
from tournaments.pages.showing import sender_of, tournament_page
from tournaments.selectors.documents import entrant_document
from tournaments.selectors.loading import Loaded, find
from tournaments.services import entrants
from tournaments.services.matching import match_roster
from uploads.errors import UnreadableFile
from web.pages import read_form, redirect_once, staff_page


def _page(request: HttpRequest, loaded: Loaded, **context: Any) -> HttpResponse:
    rows = sorted(
        (entrant_document(loaded, each) for each in loaded.state.entrants), key=lambda row: row.name.casefold()
    )
    present = sum(row.checked_in for row in rows)
    return tournament_page(request, loaded, "entrants", "entrants", entrants=rows, present=present, **context)


@staff_page("viewer")
def entrants_page(request: HttpRequest, person: Person, tournament: str) -> HttpResponse:
    return _page(request, find(person.club_id, tournament))


@staff_page("director", "POST")
def add(request: HttpRequest, person: Person, tournament: str) -> HttpResponse:
    def enter() -> str:
        new, sender = read_form(request, NewEntrant), sender_of(person, tournament)
        loaded, player = entrants.enter(sender, new.named())
        late = " They can be seated from the round's page." if loaded.state.stages else ""
        messages.success(request, f"{player.display_name} is entered.{late}")
        return f"/tournaments/{tournament}/entrants"

    return redirect_once(request, person, enter)


def _roster(request: HttpRequest) -> RosterUpload:
    if "file" in request.FILES:
        return RosterUpload.of(request)
    fields = {name: request.POST.get(name, "") for name in RosterUpload.text_fields}
    return RosterUpload(request.POST.get("pasted", "").encode(), fields)


@staff_page("director", "POST")
def import_roster(request: HttpRequest, person: Person, tournament: str) -> HttpResponse:
    """Enters only the very rows that the last preview showed. Anything else is previewed first."""
    loaded = find(person.club_id, tournament)
    try:
        upload = _roster(request)
    except UnreadableFile as error:
        if not error.extra.get("columns"):
            raise
        return _page(request, loaded, question=error.detail, columns=error.extra["columns"])
    digest = hashlib.sha256(repr(upload.rows).encode()).hexdigest()
    if request.POST.get("previewed") == digest:
        added = sum(new for _, new in entrants.enter_roster(sender_of(person, tournament), upload.rows))
        messages.success(request, f"Entered {counted(added, 'player')}.")
        return redirect(f"/tournaments/{tournament}/entrants")
    known = [match.entrant for match in match_roster(loaded, upload.rows)]
    preview = list(zip(upload.roster.entrants, known, strict=True))
    return _page(
        request,
        loaded,
        roster=upload.roster,
        columns=upload.roster.columns,
        preview=preview,
        digest=digest,
        new=known.count(None),
    )


class _Change(OneEntrant):
    do: Literal["check-in", "check-out", "withdraw", "return"]


@staff_page("director", "POST")
def change(request: HttpRequest, person: Person, tournament: str) -> HttpResponse:
    asked, sender = read_form(request, _Change), sender_of(person, tournament)
    if asked.do == "withdraw":
        entrants.withdraw(sender, asked.entrant, "")
    elif asked.do == "return":
        entrants.bring_back(sender, asked.entrant)
    else:
        entrants.check_in(sender, asked.entrant, present=asked.do == "check-in")
    return redirect(f"/tournaments/{tournament}/entrants")


@staff_page("director", "POST")
def withdraw_absent(request: HttpRequest, person: Person, tournament: str) -> HttpResponse:
    entrants.withdraw_absent(sender_of(person, tournament))
    return redirect(f"/tournaments/{tournament}/entrants")
