"""The wall of tables, and starting a game."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec import Meta, Struct

from clubs.dictionaries import dictionaries_of
from clubs.models import Person, Player
from eventlog import store
from games.models import CaseRow, GameRow
from games.pages.options import options_of
from games.selectors.summaries import GameSummary, summaries
from games.services.creation import create_casual_game
from games.services.tile_sets import tile_sets_of
from web.pages import redirect_once, staff_page
from web.parsing import read_query

QUIET_AFTER = timedelta(minutes=3)
_PAGE = 12


@dataclass(frozen=True)
class Card:
    row: GameRow
    game: GameSummary
    cases: list[str]
    quiet: bool


class _Query(Struct):
    before: Annotated[int, Meta(ge=0, le=2**53)] = 2**53


def _by_label(row: GameRow) -> list[str]:
    return [part.zfill(8) if part.isdigit() else part for part in re.split(r"(\d+)", row.label)]


@staff_page("viewer")
def wall(request: HttpRequest, person: Person) -> HttpResponse:
    games = GameRow.objects.filter(club=person.club_id)
    running = sorted(games.filter(running=True), key=_by_label)
    over = list(
        games.filter(running=False, number__lt=read_query(request, _Query).before).order_by("-number")[: _PAGE + 1]
    )
    cases: dict[str, list[str]] = {}
    for game, kind in CaseRow.objects.filter(club=person.club_id).values_list("game", "kind"):
        cases.setdefault(game, []).append(kind)
    rows, long_ago = running + over[:_PAGE], store.now() - QUIET_AFTER
    cards = [
        Card(row, game, cases.get(row.pk, []), row.running and not row.paused and row.updated_at < long_ago)
        for row, game in zip(rows, summaries(rows), strict=True)
    ]
    context = {
        "section": "tables",
        "running": cards[: len(running)],
        "over": cards[len(running) :],
        "older": over[-2].number if len(over) > _PAGE else None,
    }
    return render(request, "referee/wall.html", context)


@staff_page("scorekeeper", "GET", "POST")
def new_game(request: HttpRequest, person: Person) -> HttpResponse:
    club = person.club_id

    def start() -> str:
        names = tuple(name for name in request.POST.getlist("player") if name.strip())
        loaded = create_casual_game(club, person.actor, names, options_of(request), request.POST.get("label", ""))
        return f"/games/{loaded.row.pk}"

    if request.method == "POST":
        return redirect_once(request, person, start)
    known = Player.objects.filter(club=club).order_by("name").values_list("name", flat=True).distinct()[:1000]
    context = {"section": "tables", "known": known, "lists": dictionaries_of(club), "tile_sets": tile_sets_of(club)}
    return render(request, "referee/new_game.html", context)
