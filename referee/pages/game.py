"""A game's own page: its replay, and a referee's orders."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from clubs.callers import caller_of_person
from clubs.models import Person
from clubs.sentences import phrase
from eventlog import store
from eventlog.refusals import Missing, Refusal
from games import services
from games.api.reading import VersionQuery
from games.pages.addresses import link_url
from games.rules.commands import COMMANDS
from games.rules.history import log_of
from games.rules.previews import preview_rewind
from games.selectors.documents import game_document
from games.selectors.loading import Loaded, find_row, load
from games.selectors.sheet import score_sheet
from games.services.creation import links_of, renew_link
from referee.selectors.orders import orders_for
from referee.selectors.trail import lines_of_game
from web.pages import read_form, redirect_once, staff_page
from web.parsing import convert, read_query

_LINES_AROUND = 7


def _rewind(loaded: Loaded, version: int) -> dict[str, Any] | None:
    """A rewind to the end of the command that holds this event, if the rules allow one."""
    log = log_of(loaded.game)
    to = max(entry.seq for entry in log if entry.command == log[version - 1].command)
    with suppress(Refusal):
        preview = preview_rewind(loaded.game, to, loaded.world(store.now()))
        return {
            "to": to,
            "struck": [phrase(entry.event, loaded.name) for entry in preview.struck],
            "restored": [phrase(entry.event, loaded.name) for entry in preview.restored],
            "scores": [
                (loaded.name(at), loaded.game.points(at), preview.after.points(at)) for at in loaded.game.numbers
            ],
        }
    return None


@staff_page("viewer")
def game_page(request: HttpRequest, person: Person, game: str) -> HttpResponse:
    loaded = load(find_row(caller_of_person(person), game))
    latest, asked = loaded.game.version, read_query(request, VersionQuery).version
    version = latest if asked is None else asked
    shown = loaded.game if version == latest else loaded.at(version)
    first = max(min(version - _LINES_AROUND, latest - 2 * _LINES_AROUND), 1)
    may_see_links = person.referees or (person.keeps_score and not loaded.game.online)
    links = links_of(loaded.row) if may_see_links and loaded.row.running else {}
    document = game_document(loaded, person.actor, version)
    context = {
        "section": "tables",
        "game": document,
        "orders": orders_for(document),
        "sheet": score_sheet(shown, loaded.names),
        "latest": latest,
        "lacks_pad": person.referees and loaded.row.running and not loaded.game.online and not links,
        "past": version < latest,
        "lines": lines_of_game(loaded, first, first + 2 * _LINES_AROUND),
        "rewind": _rewind(loaded, version) if person.referees else None,
        "links": [(seat, loaded.name(seat) if seat else "", link_url(request, links[seat])) for seat in sorted(links)],
    }
    return render(request, "referee/game.html", context)


@staff_page("referee", "POST")
def order(request: HttpRequest, person: Person, game: str, name: str) -> HttpResponse:
    if name not in COMMANDS:
        raise Missing("not_found", "There is no such command.")
    row = find_row(caller_of_person(person), game)
    seen = [convert(request.POST["version"], int, strict=False)] if "version" in request.POST else None

    def send() -> str:
        change = services.execute(row, person.actor, read_form(request, COMMANDS[name]), expected=seen)
        messages.success(request, phrase(change.after.game.entries[0].event, change.after.name) + ".")
        return f"/games/{game}"

    return redirect_once(request, person, send)


@staff_page("referee", "POST")
def new_link(request: HttpRequest, person: Person, game: str, seat: int) -> HttpResponse:
    renew_link(find_row(caller_of_person(person), game), seat, person.actor)
    messages.success(request, "Scan the new code. No older one opens this game.")
    return redirect(f"/games/{game}")
