"""Filling a club with short rated games, through the real rules and services but without HTTP."""

import random

from clubs.models import Club
from clubs.players.identity import Named, add_players
from eventlog import store
from eventlog.facts import Actor
from games import services
from games.rules.commands import Adjust, Confirm, End
from games.services.creation import GameOptions, create_game
from games.signals import game_changed
from results.ratings.events import RatedMarkSet
from results.ratings.services.following import follow_game
from results.ratings.services.rebuilding import rebuild_ratings

_DIRECTOR = Actor("director", "")
_BATCH = 200


def _add_game(club: int, players: list[str]) -> str:
    row = create_game(club, _DIRECTOR, tuple(players), GameOptions(), "Table 1").row
    scores = [Adjust(seat=seat, points=10 * seat, reason="Benchmark") for seat in (2, 3, 4)]
    services.execute(row, _DIRECTOR, *scores, End(reason="Benchmark"), Confirm())
    return row.pk


def fill(players: int, games: int) -> None:
    """The games are rated together at the end, which is quicker."""
    club = Club.objects.get()
    game_changed.disconnect(follow_game)
    dice = random.Random(0)
    with store.writing(club.pk):
        ids = [player.pk for player in add_players(club.pk, [Named(f"Player {number}") for number in range(players)])]
    for done in range(0, games, _BATCH):
        with store.writing(club.pk):
            added = [_add_game(club.pk, dice.sample(ids, 4)) for _ in range(min(_BATCH, games - done))]
            store.append_command(club.pk, club.stream, _DIRECTOR, *(RatedMarkSet("game", game, True) for game in added))
    rebuild_ratings(club.pk)
