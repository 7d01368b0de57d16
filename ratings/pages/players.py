"""A player's page. Outsiders see it only while the list is published, and then only its rated games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs.models import Person, Player
from clubs.players.selectors import find_player
from ratings.forms import OlderGamesForm
from ratings.pages.charts import chart_of
from ratings.selectors.games import games_of, ratings_over_time
from ratings.selectors.players import player_document
from ratings.selectors.public import use_public_names
from ratings.selectors.records import most_met_first, record_of
from ratings.selectors.skills import is_catching_up, is_published, skills_of
from web.pages import check_viewer

_GAMES_SHOWN = 25


def _opened(request: HttpRequest, player: str) -> Player:
    club = Player.objects.filter(pk=player).values_list("club", flat=True).first()
    found = find_player(club, player) if club else None
    listed = bool(found and not found.erased and skills_of([found.pk]) and is_published(found.club_id))
    check_viewer(request, club, public=listed)
    assert found is not None
    return found


@require_safe
def player_page(request: HttpRequest, player: str) -> HttpResponse:
    found = _opened(request, player)
    is_staff = isinstance(request.user, Person) and request.user.club_id == found.club_id
    before = OlderGamesForm.validated(request).cleaned_data["before"]
    record = record_of(found, rated_only=not is_staff)
    games = games_of(found.pk, _GAMES_SHOWN + 1, before, rated_only=not is_staff)
    shown = games[:_GAMES_SHOWN]
    document = player_document(found)
    if not is_staff:
        opponents = [opponent for game in shown for opponent in game.opponents]
        use_public_names(found.club_id, [document, *opponents, *record.opponents])
        record.opponents.sort(key=most_met_first)
    tournaments = {place.tournament: place for place in record.tournaments}
    context = {
        "section": "ratings",
        "frame": "staff.html" if is_staff else "base.html",
        "is_staff": is_staff,
        "club": found.club,
        "player": document,
        "catching_up": is_catching_up(found.club_id),
        "chart": chart_of(ratings_over_time(found.pk)),
        "record": record,
        "games": [(game, tournaments.get(game.tournament or "")) for game in shown],
        "before": before,
        "older": shown[-1].number if len(games) > _GAMES_SHOWN else None,
    }
    return render(request, "ratings/player.html", context)
