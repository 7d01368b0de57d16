"""The audit trail's page, its CSV, and the check of the whole log."""

from collections.abc import Iterator

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from clubs.models import Person, Player
from eventlog import store, streams
from eventlog.chain import BadEvent
from eventlog.facts import EVENT_TYPES
from eventlog.models import StoredEvent
from games.models import GameRow
from games.selectors.summaries import summaries
from referee.selectors.filters import KINDS, Filters, matching
from referee.selectors.trail import audit_lines
from web.pages import staff_page
from web.parsing import read_query
from web.spreadsheets import csv_response

_PAGE, _PRINTED, _GAMES_OFFERED = 100, 900, 100


@staff_page("viewer")
def trail(request: HttpRequest, person: Person) -> HttpResponse:
    club, filters = person.club_id, read_query(request, Filters)
    size = _PRINTED if filters.game else _PAGE  # one game fits on one page, to be printed
    events = store.select(matching(club, filters).filter(position__lt=filters.before).order_by("-position")[: size + 1])
    lines, games = audit_lines(club, events[:size]), GameRow.objects.filter(club=club)
    offered = {*games.filter(pk=filters.game), *games.order_by("-number")[:_GAMES_OFFERED]}
    context = {
        "section": "audit",
        "filters": filters,
        "lines": lines,
        "broken": [each for each in lines if not each.intact],
        "older": lines[-1].position if len(events) > size else None,
        "games": summaries(sorted(offered, key=lambda row: -row.number)),
        "players": Player.objects.filter(club=club).order_by("name").values_list("pk", "name", "group"),
        "people": Person.objects.filter(club=club).order_by("name").values_list("pk", "name"),
        "kinds": [(key, label) for key, (label, _) in KINDS.items()],
        "types": [(name, name.replace("_", " ").capitalize()) for name in sorted(EVENT_TYPES)],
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


@staff_page("viewer")
def trail_csv(request: HttpRequest, person: Person) -> HttpResponseBase:
    heading = ("when", "where", "who", "role", "what", "why", "struck_out", "chain", "type", "stream", "seq", "hash")
    return csv_response(
        "audit.csv", heading, _rows(person.club_id, matching(person.club_id, read_query(request, Filters)))
    )


@staff_page("referee", "POST")
def check_log(request: HttpRequest, person: Person) -> HttpResponse:
    try:
        checked = streams.verify_club(person.club_id)
    except BadEvent as error:
        messages.error(request, str(error))
    else:
        messages.success(
            request, f"All {checked:,} events verify: every chain is whole, and every game follows the rules."
        )
    return redirect("/audit")
