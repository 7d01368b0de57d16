"""A game's options, as `games/options.html` asks for them."""

from django.http import HttpRequest

from clubs.pages.access import read_form
from games.creation import GameOptions
from games.rules.equipment import Options


def options_of(request: HttpRequest) -> GameOptions:
    return read_form(request, GameOptions, rules=read_form(request, Options))
