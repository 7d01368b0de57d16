"""Seeing what a correction would do, before it is sent."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from games import permissions
from games.rules.commands import Correct, Number, SeatWord, Tiles
from games.selectors.corrections import CorrectionEffect, effect_of_correction
from games.selectors.loading import find_game
from web.api.endpoints import ApiView, endpoint

Words = Annotated[str, Meta(max_length=170, description="By seat, such as `RAT,,HORSE`. An empty one stays as it is.")]
Order = Annotated[str, Meta(pattern=r"^[1-4](,[1-4]){0,3}$", description="Such as `2,1`.")]


class CorrectionQuery(Struct):
    of_round: Number | None = None
    words: Words = ""
    tiles: Tiles | None = None
    order: Order | None = None

    def command(self) -> Correct:
        words = tuple(SeatWord(seat, word) for seat, word in enumerate(self.words.split(","), 1) if word)
        order = tuple(map(int, self.order.split(","))) if self.order else None
        return Correct(of_round=self.of_round, words=words, tiles=self.tiles, order=order)


class CorrectionEffectView(ApiView):
    @endpoint(permissions.SEND_COMMANDS)
    def get(self, caller: Caller, query: CorrectionQuery, game: str) -> CorrectionEffect:
        """See what a correction would change, and whether it would go to the referee."""
        return effect_of_correction(find_game(caller, game), caller.actor, query.command())
