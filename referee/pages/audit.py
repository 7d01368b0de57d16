"""The audit trail's page, its CSV, the check of the whole log, and a tournament's report."""

from collections.abc import Iterator

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from eventlog import store, streams
from eventlog.chain import BadEvent
from eventlog.models import StoredEvent
from referee import permissions
from referee.forms.audit import FilterForm
from referee.selectors.filters import matching
from referee.selectors.report import report_of
from referee.selectors.trail import AuditEntry, audit_entries, trail_page
from tournaments.selectors.loading import find
from web.pages import StaffRequest, require
from web.spreadsheets import csv_response

_PAGE = 100
_PAGE_OF_ONE_GAME = 900  # so that a game can be printed whole
_CSV_BATCH = 500


@require_safe
@require(permissions.READ_AUDIT)
def trail(request: StaffRequest) -> HttpResponse:
    """It opens on decisions. A link that filters it in another way, and names no kind, shows all of play."""
    club = request.caller.club
    query = request.GET.copy()
    query.setdefault("kind", "all" if query else "decisions")
    request.GET = query  # type: ignore[assignment]
    form = FilterForm.validated(request)
    form.fill_lists(club)
    filters = form.filters()
    page = trail_page(club, filters, _PAGE_OF_ONE_GAME if filters.game else _PAGE)
    context = {
        "section": "audit",
        "form": form,
        "filters": filters,
        "is_filtered": any(value for name, value in form.cleaned_data.items() if name not in ("kind", "before")),
        "page": page,
        "broken": [entry for entry in page.entries if not entry.intact],
    }
    return render(request, "referee/audit.html", context)


def _csv_row(entry: AuditEntry) -> dict[str, object]:
    return {
        "when": entry.event.at,
        "where": entry.where,
        "who": entry.actor.name,
        "role": entry.actor.role,
        "what": entry.sentence,
        "why": entry.reason,
        "struck_out": "yes" if entry.struck else "",
        "chain": "intact" if entry.intact else "BROKEN",
        "type": entry.event.type,
        "stream": entry.event.stream,
        "seq": entry.event.seq,
        "hash": entry.event.hash,
        "remarks": " | ".join(remark.text for remark in entry.remarks if not remark.erased),
    }


_CSV_HEADING = "when where who role what why struck_out chain type stream seq hash remarks".split()  # noqa: SIM905


def _csv_rows(club: int, events: QuerySet[StoredEvent]) -> Iterator[tuple[object, ...]]:
    after = 0
    while batch := store.select(events.filter(position__gt=after).order_by("position")[:_CSV_BATCH]):
        for row in map(_csv_row, audit_entries(club, batch)):
            yield tuple(row[column] for column in _CSV_HEADING)
        after = batch[-1][0]


@require_safe
@require(permissions.READ_AUDIT)
def trail_csv(request: StaffRequest) -> HttpResponseBase:
    events = matching(request.caller.club, FilterForm.validated(request).filters())
    return csv_response("audit.csv", _CSV_HEADING, _csv_rows(request.caller.club, events))


@require_POST
@require(permissions.VERIFY_LOG)
def check_log(request: StaffRequest) -> HttpResponse:
    try:
        checked = streams.verify_club(request.caller.club)
    except BadEvent as error:
        messages.error(request, str(error))
        return redirect(reverse("referee:audit", query={"game": error.stream}))
    messages.success(request, f"All {checked:,} events verify: every chain is whole, and every game follows the rules.")
    return redirect("referee:audit")


@require_safe
@require(permissions.READ_AUDIT)
def report(request: StaffRequest, tournament: str) -> HttpResponse:
    context = {"section": "tournaments", "report": report_of(find(request.caller.club, tournament))}
    return render(request, "referee/report.html", context)
