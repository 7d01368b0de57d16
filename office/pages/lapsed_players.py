"""Erasing everyone who has not played since a date."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from clubs.sentences import counted
from clubs.typed_texts import doubtful_texts
from office import permissions
from office.forms.privacy import EraseLapsedForm, LapsedForm
from office.lapsed_players import erase_lapsed, lapsed_players, preview_mark, usual_date
from web.pages import StaffRequest, require


@require_safe
@require(permissions.ERASE_NAMES)
def preview(request: StaffRequest) -> HttpResponse:
    since = LapsedForm.validated(request).cleaned_data["since"] if request.GET else usual_date()
    players = lapsed_players(request.caller.club, since)
    context = {
        "section": "club",
        "tab": "privacy",
        "form": LapsedForm(initial={"since": since}),
        "since": since,
        "players": players,
        "preview": preview_mark(players),
    }
    return render(request, "office/lapsed_players.html", context)


@require_POST
@require(permissions.ERASE_NAMES)
def erase(request: StaffRequest) -> HttpResponse:
    erased = erase_lapsed(request.caller.club, request.caller.actor, **EraseLapsedForm.validated(request).cleaned_data)
    messages.success(request, f"Erased {counted(len(erased), 'name')}. The games stay, and still verify.")
    return redirect("referee:texts" if doubtful_texts(request.caller.club) else "office:privacy")
