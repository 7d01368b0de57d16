"""A season's table, for anyone if the season is public."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from results.seasons.models import Season
from results.seasons.selectors.standings import standings_csv, standings_of
from results.seasons.sentences import terms_in_words
from web.pages import check_viewer


def table_context(season: Season, for_the_public: bool) -> dict[str, Any]:
    """What `seasons/table.html` shows."""
    standings = standings_of(season, for_the_public)
    return {"season": season, "standings": standings, "terms": terms_in_words(season.terms)}


def _opened(request: HttpRequest, season: str) -> Season:
    found = Season.objects.filter(pk=season).first()
    check_viewer(request, found.club_id if found else None, public=bool(found and found.public))
    assert found is not None
    return found


@require_safe
def public_page(request: HttpRequest, season: str) -> HttpResponse:
    return render(request, "seasons/public.html", table_context(_opened(request, season), for_the_public=True))


@require_safe
def public_csv(request: HttpRequest, season: str) -> HttpResponseBase:
    standings = standings_of(_opened(request, season), for_the_public=True)
    return standings_csv(standings.of_division(request.GET.get("division", "")))
