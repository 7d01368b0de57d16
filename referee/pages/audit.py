"""The audit trail's page, its CSV, and the check of the whole log."""

from collections.abc import Iterator

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from eventlog import store, streams
from eventlog.chain import BadEvent
from eventlog.models import StoredEvent
from referee import permissions
from referee.forms.audit import FilterForm
from referee.selectors.filters import matching
from referee.selectors.trail import audit_lines
from web.pages import StaffRequest, require
from web.spreadsheets import csv_response

_PAGE = 100
_PRINTED = 900


@require_safe
@require(permissions.READ_AUDIT)
def trail(request: StaffRequest) -> HttpResponse:
    club = request.caller.club
    form = FilterForm.validated(request)
    form.fill_lists(club)
    filters = form.filters()
    size = _PRINTED if filters.game else _PAGE  # one game fits on one page, to be printed
    events = store.select(matching(club, filters).filter(position__lt=filters.before).order_by("-position")[: size + 1])
    lines = audit_lines(club, events[:size])
    context = {
        "section": "audit",
        "form": form,
        "lines": lines,
        "broken": [each for each in lines if not each.intact],
        "older": lines[-1].position if len(events) > size else None,
    }
    return render(request, "referee/audit.html", context)


def _rows(club: int, events: QuerySet[StoredEvent]) -> Iterator[tuple[object, ...]]:
    after = 0
    while batch := store.select(events.filter(position__gt=after).order_by("position")[:500]):
        for each in audit_lines(club, batch):
            line, record = each.line, each.record
            yield (
                *(record.at, each.where, line.who, line.role, line.what, line.why, "yes" if line.struck else ""),
                *("intact" if each.intact else "BROKEN", record.type, record.stream, record.seq, record.hash),
            )
        after = batch[-1][0]


@require_safe
@require(permissions.READ_AUDIT)
def trail_csv(request: StaffRequest) -> HttpResponseBase:
    heading = ("when", "where", "who", "role", "what", "why", "struck_out", "chain", "type", "stream", "seq", "hash")
    events = matching(request.caller.club, FilterForm.validated(request).filters())
    return csv_response("audit.csv", heading, _rows(request.caller.club, events))


@require_POST
@require(permissions.VERIFY_LOG)
def check_log(request: StaffRequest) -> HttpResponse:
    try:
        checked = streams.verify_club(request.caller.club)
    except BadEvent as error:
        messages.error(request, str(error))
    else:
        messages.success(
            request, f"All {checked:,} events verify: every chain is whole, and every game follows the rules."
        )
    return redirect("referee:audit")
