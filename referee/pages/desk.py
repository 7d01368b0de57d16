"""The desk: the queue, and one case in full."""

import re
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from clubs.callers import Caller
from clubs.remarks import add_remark
from eventlog.refusals import Missing, NotNow
from games import services
from games.models import GameRow
from games.selectors.documents import game_document
from games.selectors.loading import find_game, find_row
from referee.forms.desk import ClaimForm, DeskForm, PointsForm, ReferralForm, RulingForm
from referee.forms.orders import WarnForm
from referee.forms.reasons import reasons_for
from referee.permissions import WORK_THE_DESK
from referee.selectors.case_files import Cases
from referee.selectors.cases import ListedCase, open_rows, queue_of
from referee.selectors.conflicts import Conflicts
from referee.services import claims
from tournaments.selectors.protests import open_protests
from tournaments.selectors.warnings import costs_of_correcting
from web.pages import StaffRequest, require

_KEY = re.compile(r"([0-9a-f-]{36})\.([0-9]{1,8})")


def _find(caller: Caller, key: str) -> tuple[Cases, int] | None:
    """A key that names no case is passed over, since it may be from before a restore."""
    with suppress(Missing):
        if found := _KEY.fullmatch(key):
            cases = Cases(find_game(caller, found[1]))
            return cases, cases.docket(int(found[2])).case.id
    return None


def _case_at_the_desk(game: str, case: int) -> str:
    return reverse("referee:desk", query={"case": f"{game}.{case}"})


def _standing(conflicts: Conflicts, case: ListedCase, row: GameRow, nobody_else_for: str) -> dict[str, Any]:
    """Whether this referee is offered the ruling keys, and if not, why."""
    if case.status != "open":
        return {}
    reasons = conflicts.reasons(case, row)
    return {
        "conflicts": reasons,
        "is_own": conflicts.is_own(case, row),
        "has_referred": conflicts.has_referred(case),
        "offers_keys": not reasons or nobody_else_for == case.key or conflicts.is_alone,
    }


def _in_view(request: StaffRequest, cases: Cases, number: int) -> dict[str, Any]:
    loaded = cases.loaded
    names = loaded.names
    points_form = PointsForm.validated(request, names=names)
    case = cases.file(number, points_form.points())
    return {
        "case": case,
        "row": loaded.row,
        "costs": costs_of_correcting(loaded.row) if case.kind == "protest" and loaded.game.result else [],
        "reasons": reasons_for(case.kind),
        "ruling_form": RulingForm(kind=case.kind, names=names),
        "points_form": points_form,
        "tied": [call for call in case.evidence.calls if call.tied],
        "warn_form": WarnForm(game=game_document(loaded, request.caller.actor)),
    }


def _desk_context(request: StaffRequest, asked: dict[str, str]) -> dict[str, Any]:
    rows = list(open_rows(request.caller.club))
    queue = [(case, row.game) for case, row in zip(queue_of(rows), rows, strict=True)]
    conflicts = Conflicts(request.caller.club, request.user.pk)
    protests = open_protests(request.caller.club)
    context: dict[str, Any] = {"queue": queue, "tournament_protests": protests}
    in_view = _find(request.caller, asked["case"])
    if in_view is None and (first := conflicts.first_of(queue)):
        in_view = _find(request.caller, first.key)
    if in_view:
        context |= _in_view(request, *in_view)
        context |= _standing(conflicts, context["case"], context["row"], asked["alone"])
    if last := _find(request.caller, asked["last"]):
        cases, number = last
        context |= {"last": cases.listed(number), "word_offer": cases.word_offer(number)}
    return context


@require_safe
@require(WORK_THE_DESK)
def desk(request: StaffRequest) -> HttpResponse:
    """The case that is asked for stays in view even once it is closed, so nothing changes under a referee's hand."""
    asked = DeskForm.validated(request).cleaned_data
    return render(request, "referee/desk.html", {"section": "desk"} | _desk_context(request, asked))


@require_POST
@require(WORK_THE_DESK, page=_case_at_the_desk)
def rule(request: StaffRequest, game: str, case: int) -> HttpResponse:
    caller = request.caller
    loaded = find_game(caller, game)
    kind = Cases(loaded).docket(case).case.kind
    ruling = RulingForm.validated(request, kind=kind, names=loaded.names).command(case)
    try:
        services.execute(loaded.row, caller.actor, ruling)
    except NotNow as refusal:
        if refusal.code != "case_closed":
            raise
        if ruling.remark:
            add_remark(caller.club, caller.actor, game, case, ruling.remark)
        messages.warning(request, "Your ruling came too late, and does not count.")
        return redirect(_case_at_the_desk(game, case))
    return redirect(reverse("referee:desk", query={"last": f"{game}.{case}"}))


@require_POST
@require(WORK_THE_DESK, page=_case_at_the_desk)
def claim(request: StaffRequest, game: str, case: int) -> HttpResponse:
    row = find_row(request.caller, game)
    holder = ClaimForm.validated(request).cleaned_data["holder"]
    if holder == request.user.pk:
        claims.let_go(row, case, request.user.pk)
    else:
        claims.claim(row, case, request.user.pk, taking_over_from=holder)
    return redirect(_case_at_the_desk(game, case))


@require_POST
@require(WORK_THE_DESK, page=_case_at_the_desk)
def refer(request: StaffRequest, game: str, case: int) -> HttpResponse:
    caller = request.caller
    row = find_row(caller, game)
    remark = ReferralForm.validated(request).cleaned_data["remark"]
    claims.refer(row, case, caller.actor)
    if remark:
        add_remark(caller.club, caller.actor, game, case, remark)
    messages.success(request, f"{row.label}: the case is now before the other referees and the director.")
    return redirect("referee:desk")


@require_POST
@require(WORK_THE_DESK, page=_case_at_the_desk)
def warn(request: StaffRequest, game: str, case: int) -> HttpResponse:
    loaded = find_game(request.caller, game)
    form = WarnForm.validated(request, game=game_document(loaded, actor=None))
    services.execute(loaded.row, request.caller.actor, form.command())
    messages.success(request, f"Warned {loaded.name(form.cleaned_data['seat'])}.")
    return redirect(_case_at_the_desk(game, case))
