"""A game's options, as `games/options.html` asks for them."""

from django.http import HttpRequest

from games.rules.equipment import Options
from games.services.creation import GameOptions
from web.pages import read_form


def options_of(request: HttpRequest) -> GameOptions:
    return read_form(request, GameOptions, rules=read_form(request, Options))
