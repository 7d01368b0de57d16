"""The desk: the queue, and one case in full."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from clubs.callers import Caller
from eventlog.refusals import Missing, NotNow
from games import services
from games.rules.commands import Rule
from games.selectors.loading import find_row, load
from referee.forms.desk import ClaimForm, RulingForm
from referee.permissions import WORK_THE_DESK
from referee.selectors import queue
from referee.selectors.evidence import evidence_for, what_became_of
from referee.services import claims
from web.pages import StaffRequest, require


def _what_became_of(caller: Caller, key: str) -> str:
    game, _, case = key.partition(".")
    with suppress(Missing):
        if case.isdecimal() and len(case) < 9:
            return what_became_of(load(find_row(caller, game)), int(case))
    return ""


@require_safe
@require(WORK_THE_DESK)
def desk(request: StaffRequest) -> HttpResponse:
    """`?case=` keeps the case in view from changing under a referee's hand."""
    waiting = queue.queue_of(request.caller.club)
    key = request.GET.get("case", "")
    asked = next((each for each in waiting if each.key == key), None)
    gone = key if key and not asked else request.GET.get("gone", "")
    context: dict[str, object] = {
        "section": "desk",
        "queue": waiting,
        "gone_key": gone,
        "gone": _what_became_of(request.caller, gone),
    }
    if chosen := asked or queue.next_for(request.user, waiting):
        loaded = load(chosen.case.game)
        for case in loaded.game.cases:
            if case.id == chosen.case.number:
                context |= {"chosen": chosen, "evidence": evidence_for(loaded, case)}
    return render(request, "referee/desk.html", context)


@require_POST
@require(WORK_THE_DESK)
def rule(request: StaffRequest, game: str, case: int) -> HttpResponse:
    row = find_row(request.caller, game)
    ruling = Rule(case, **RulingForm.validated(request).cleaned_data)
    try:
        change = services.execute(row, request.caller.actor, ruling)
    except NotNow as refusal:
        if refusal.code != "case_closed":
            raise
        messages.warning(request, f"Your ruling came too late. {what_became_of(load(row), case)}")
    else:
        messages.success(request, what_became_of(change.after, case))
    return redirect("referee:desk")


@require_POST
@require(WORK_THE_DESK)
def claim(request: StaffRequest, game: str, case: int) -> HttpResponse:
    row = find_row(request.caller, game)
    holder = ClaimForm.validated(request).cleaned_data["holder"]
    if holder == request.user.pk:
        claims.let_go(row, case, request.user.pk)
    else:
        claims.claim(row, case, request.user.pk, taking_over_from=holder)
    return redirect(reverse("referee:desk", query={"case": f"{game}.{case}"}))
