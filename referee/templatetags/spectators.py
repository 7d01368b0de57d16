"""A casual game's link for spectators, on the game's page."""

from typing import Any

from django import template
from django.urls import reverse

from games.models import GameRow
from games.spectators import spectator_key
from web.pages import public_url

register = template.Library()


@register.inclusion_tag("referee/spectators.html", takes_context=True)
def spectator_link(context: template.Context, game: str) -> dict[str, Any]:
    key = spectator_key(GameRow.objects.get(pk=game))
    url = public_url(context["request"], reverse("games:spectate", args=[game, key])) if key else None
    return {"game": game, "url": url, "request": context["request"]}
