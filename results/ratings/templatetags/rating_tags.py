"""Template tags for ratings."""

from typing import Any

from django import template

from results.ratings.models import Placing, Result
from results.ratings.selectors.games import Part
from results.ratings.selectors.skills import is_rated

register = template.Library()

_ATTENDANCE = {"walkover": "walkover", "no_show": "did not come", "not_played": "not played"}


@register.filter
def attendance(part: Part) -> str:
    """Of someone who did not play."""
    return _ATTENDANCE[part.attendance]


@register.filter
def rating_change(part: Part) -> str:
    change = (part.rating_after or 0) - (part.rating_before or 0)
    return f"{change:+}".replace("-", "−")


@register.inclusion_tag("ratings/game_mark.html", takes_context=True)
def rated_mark(context: template.Context, game: str, tournament: str | None) -> dict[str, Any]:
    """Whether a game is rated, with a director's button to change that."""
    return {"game": game, "rated": is_rated(game, tournament or ""), "bar": _bar_to_rating(game), "may": context["may"]}


def _bar_to_rating(game: str) -> str:
    """Why no mark can make it rated, if that is so."""
    result = Result.objects.filter(pk=game).first()
    if result is None:
        return ""
    if result.annulled:
        return "One of its players is disqualified."
    return "" if Placing.objects.played().filter(result=result).exists() else "It was not played."
