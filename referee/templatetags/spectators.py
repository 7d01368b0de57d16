"""A casual game's link for spectators, on the game's page."""

from typing import Any

from django import template

from games.models import GameRow
from games.spectators import spectator_url

register = template.Library()


@register.inclusion_tag("referee/spectators.html", takes_context=True)
def spectator_link(context: template.Context, game: str) -> dict[str, Any]:
    url = spectator_url(context["request"], GameRow.objects.get(pk=game))
    return {"game": game, "url": url, "request": context["request"]}
