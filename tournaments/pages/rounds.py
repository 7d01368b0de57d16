"""A round's page: pairing, seating, paper results, and speaking to the room."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from msgspec import Struct

from clubs.models import Person
from eventlog.refusals import Missing
from tournaments.api.rounds import ClockStart, Extension, Message
from tournaments.api.tournaments import Reason
from tournaments.pages.showing import round_context, sender_of, shown_tables, tournament_page
from tournaments.rules.drafting import NextRound
from tournaments.rules.results import PaperScore
from tournaments.rules.seating import Move, unplaced
from tournaments.selectors.loading import find
from tournaments.services import results, room, rounds
from web.pages import read_form, redirect_once, staff_page
from web.parsing import convert


@staff_page("viewer")
def round_page(request: HttpRequest, person: Person, tournament: str, round: int | None = None) -> HttpResponse:
    """Without a number, the latest round."""
    loaded = find(person.club_id, tournament)
    state = loaded.state
    stage = next(reversed(state.stages), None) if round is None else state.stage(round)
    latest = stage is None or stage is state.stages[-1]
    late = [loaded.name(entrant) for entrant in unplaced(state, stage)] if stage and latest else []
    return tournament_page(request, loaded, "round", "rounds", latest=latest, late=late, **round_context(loaded, stage))


@staff_page("director", "POST")
def pair(request: HttpRequest, person: Person, tournament: str) -> HttpResponse:
    rounds.pair(sender_of(person, tournament), read_form(request, NextRound))
    return redirect(f"/tournaments/{tournament}")


class _Seen(Struct):
    version: int


@staff_page("director", "POST")
def release(request: HttpRequest, person: Person, tournament: str, round: int) -> HttpResponse:
    """Only the draft that the director was looking at."""
    rounds.release(sender_of(person, tournament, read_form(request, _Seen).version), round)
    return redirect(f"/tournaments/{tournament}")


def _moves(request: HttpRequest) -> list[Move]:
    """Each `was-ID` and `to-ID` is a table's number, `bye`, or empty for no table."""
    places = {name[3:]: str(to) for name, to in request.POST.items() if name.startswith("to-")}
    changed = {entrant: to for entrant, to in places.items() if to != request.POST.get(f"was-{entrant}")}
    asked = [
        {"entrant": each, "table": None if to in ("", "bye") else to, "bye": to == "bye"}
        for each, to in changed.items()
    ]
    return convert(asked, list[Move], strict=False)


@staff_page("director", "GET", "POST")
def seating(request: HttpRequest, person: Person, tournament: str, round: int) -> HttpResponse:
    loaded = find(person.club_id, tournament)
    if request.method == "POST":
        if moves := _moves(request):
            rounds.move(sender_of(person, tournament), round, moves)
        return redirect(f"/tournaments/{tournament}")
    stage = loaded.state.stage(round)
    context, seated = round_context(loaded, stage), stage.seated
    movable = [each for each in context["tables"] if each.status in ("", "not begun", "void")]
    spare = min(set(range(1, len(stage.tables) + 2)) - {table.number for table in stage.tables})
    unseated = [loaded.players[entrant] for entrant in loaded.state.active if entrant not in seated]
    return tournament_page(
        request, loaded, "seating", "rounds", movable=movable, spare=spare, unseated=unseated, **context
    )


@staff_page("referee", "GET", "POST")
def paper(request: HttpRequest, person: Person, tournament: str, round: int, table: int) -> HttpResponse:
    loaded = find(person.club_id, tournament)
    stage = loaded.state.stage(round)
    asked = stage.table(table)
    if request.method == "GET":
        shown = next(each for each in shown_tables(loaded, stage) if each.table is asked)
        return tournament_page(request, loaded, "paper", "rounds", stage=stage, shown=shown)
    typed = [
        {"entrant": each, "forfeited": bool(request.POST.get(f"left-{each}"))}
        | {field: request.POST.get(f"{field}-{each}", "") for field in ("total", "cards")}
        for each in sorted(asked.entrants, key=lambda each: request.POST.get(f"left-{each}", ""))
    ]
    scores = convert(typed, list[PaperScore], strict=False)
    results.enter_paper_result(sender_of(person, tournament), round, table, scores, read_form(request, Reason).reason)
    messages.success(request, f"The result of table {table} is in.")
    return redirect(f"/tournaments/{tournament}" + ("" if stage is loaded.state.current else f"/rounds/{round}"))


@staff_page("referee", "POST")
def tell_room(request: HttpRequest, person: Person, tournament: str, what: str) -> HttpResponse:
    def tell() -> str:
        sender = sender_of(person, tournament)
        match what:
            case "clock":
                room.start_clock(sender, read_form(request, ClockStart).minutes)
            case "extension":
                asked = read_form(request, Extension)
                room.extend_clock(sender, asked.table, asked.minutes, asked.reason)
            case "time":
                room.call_time(sender)
            case "pause":
                room.pause(sender, read_form(request, Reason).reason)
            case "resumption":
                room.resume(sender)
            case "message":
                room.post_message(sender, read_form(request, Message).text)
            case _:
                raise Missing("not_found", "There is nothing at this address.")
        return f"/tournaments/{tournament}"

    return redirect_once(request, person, tell)
