"""A game's options, as `games/options.html` asks for them."""

from django.http import HttpRequest
from msgspec.structs import replace

from games.rules.equipment import Options
from games.services.creation import GameOptions
from web.pages import read_form


def options_of(request: HttpRequest) -> GameOptions:
    options = read_form(request, GameOptions, rules=read_form(request, Options))
    club = request.caller.club  # type: ignore[attr-defined]
    return replace(options, dictionary=options.dictionary_slug(club), tile_set=options.tile_set_slug(club))
