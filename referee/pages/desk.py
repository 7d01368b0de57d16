"""The desk: the queue, and one case in full."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from clubs.callers import caller_of_person
from clubs.models import Person
from eventlog.refusals import Missing, NotNow
from games import services
from games.rules.commands import Rule
from games.selectors.loading import find_row, load
from referee.selectors import queue
from referee.selectors.evidence import evidence_for, what_became_of
from web.pages import read_form, staff_page


@staff_page("viewer")
def home(request: HttpRequest, person: Person) -> HttpResponse:
    return redirect("/desk" if person.referees else "/tables")


def _gone(person: Person, key: str) -> str:
    game, _, case = key.partition(".")
    with suppress(Missing):
        if case.isdecimal() and len(case) < 9:
            return what_became_of(load(find_row(caller_of_person(person), game)), int(case))
    return ""


@staff_page("referee")
def desk(request: HttpRequest, person: Person) -> HttpResponse:
    """`?case=` keeps the case in view from changing under a referee's hand."""
    waiting, key = queue.queue_of(person.club_id), request.GET.get("case", "")
    asked = next((each for each in waiting if each.key == key), None)
    gone = key if key and not asked else request.GET.get("gone", "")
    context: dict[str, object] = {"section": "desk", "queue": waiting, "gone_key": gone, "gone": _gone(person, gone)}
    if chosen := asked or queue.next_for(person, waiting):
        loaded = load(chosen.case.game)
        for case in loaded.game.cases:
            if case.id == chosen.case.number:
                context |= {"chosen": chosen, "evidence": evidence_for(loaded, case)}
    return render(request, "referee/desk.html", context)


@staff_page("referee", "POST")
def rule(request: HttpRequest, person: Person, game: str, case: int) -> HttpResponse:
    row = find_row(caller_of_person(person), game)
    try:
        change = services.execute(row, person.actor, read_form(request, Rule, case=case))
    except NotNow as refusal:
        if refusal.code != "case_closed":
            raise
        messages.warning(request, f"Your ruling came too late. {what_became_of(load(row), case)}")
    else:
        messages.success(request, what_became_of(change.after, case))
    return redirect("/desk")


@staff_page("referee", "POST")
def claim(request: HttpRequest, person: Person, game: str, case: int) -> HttpResponse:
    queue.claim(find_row(caller_of_person(person), game), case, person, request.POST.get("seen", ""))
    return redirect(f"/desk?case={game}.{case}")
