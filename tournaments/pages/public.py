"""For the room: pairings, "find my table", standings and the projector. A draft is never shown."""

from functools import cache

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from clubs.models import Player
from tournaments.models import TournamentRow
from tournaments.pages.showing import round_context
from tournaments.rules.state import Stage
from tournaments.selectors.loading import Loaded
from tournaments.selectors.standings import standing_documents, standings_csv
from web.pages import check_viewer, open_page, public_url


def who_sits_where(tournament: Loaded, stage: Stage | None) -> list[tuple[Player, int | None]]:
    """By name, with None for a bye."""
    tables: dict[str, int | None] = dict.fromkeys(stage.byes if stage else ())
    tables |= {entrant: table.number for table in (stage.tables if stage else ()) for entrant in table.entrants}
    return sorted(
        ((tournament.players[each], at) for each, at in tables.items()), key=lambda seat: seat[0].name.casefold()
    )


def _opened(request: HttpRequest, tournament: str) -> Loaded:
    row = TournamentRow.objects.filter(pk=tournament).first()
    check_viewer(request, row.club_id if row else None, public=bool(row and row.public))
    assert row is not None
    return Loaded(row)


def _show(request: HttpRequest, tournament: str, template: str) -> HttpResponse:
    """A hall's phones all poll this. The template keeps its content for a moment, and only then calls these."""
    loaded = _opened(request, tournament)
    stage = loaded.state.current
    context = {
        "row": loaded.row,
        "state": loaded.state,
        "url": public_url(request, f"/t/{tournament}"),
        "round": cache(lambda: round_context(loaded, stage)),
        "seats": cache(lambda: who_sits_where(loaded, stage)),
        "standings": cache(lambda: standing_documents(loaded)),
    }
    return render(request, template, context)


@open_page()
def public_page(request: HttpRequest, tournament: str) -> HttpResponse:
    return _show(request, tournament, "tournaments/public.html")


@open_page()
def projector(request: HttpRequest, tournament: str) -> HttpResponse:
    return _show(request, tournament, "tournaments/projector.html")


@open_page()
def past_round(request: HttpRequest, tournament: str, round: int) -> HttpResponse:
    loaded = _opened(request, tournament)
    stage = next((each for each in loaded.state.released if each.number == round), None)
    context = {"row": loaded.row, "round": round_context(loaded, stage)}
    return render(request, "tournaments/past_round.html", context, status=200 if stage else 404)


@open_page()
def public_csv(request: HttpRequest, tournament: str) -> HttpResponseBase:
    return standings_csv(_opened(request, tournament))
