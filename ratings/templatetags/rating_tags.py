"""Template tags for ratings."""

from typing import Any

from django import template

from ratings.selectors.games import Part
from ratings.selectors.skills import is_rated

register = template.Library()


@register.filter
def rating_change(part: Part) -> str:
    change = (part.rating_after or 0) - (part.rating_before or 0)
    return f"{change:+}".replace("-", "−")


@register.inclusion_tag("ratings/game_mark.html", takes_context=True)
def rated_mark(context: template.Context, game: str, tournament: str | None) -> dict[str, Any]:
    """Whether a game is rated, with a director's button to change that."""
    return {"game": game, "rated": is_rated(game, tournament or ""), "may": context["may"]}
