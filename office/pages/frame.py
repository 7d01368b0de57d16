"""The frame that the club's pages share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from office import permissions
from web.pages import StaffRequest, require
from web.permissions import READ_CLUB


def render_tab(request: HttpRequest, tab: str, **context: Any) -> HttpResponse:
    return render(request, f"office/{tab}.html", {"section": "club", "tab": tab, **context})


@require_safe
@require(READ_CLUB)
def first_tab(request: StaffRequest) -> HttpResponse:
    if permissions.MANAGE_PEOPLE.allows(request.caller):
        return redirect("office:people")
    if permissions.KEEP_EQUIPMENT.allows(request.caller):
        return redirect("office:words")
    if permissions.KEEP_OWN_TOKENS.allows(request.caller):
        return redirect("office:tokens")
    return render_tab(request, "elsewhere")
