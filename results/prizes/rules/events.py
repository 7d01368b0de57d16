"""A tournament's prizes. They go in the club's own stream, so that a closed tournament keeps its certificate."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from eventlog.facts import Event, event
from eventlog.texts import FreeText

Kind = Literal["place", "best_word", "highest_game", "against_rating"]
MOST_PRIZES = 100
LOWEST_PLACE = 100

Typed = Annotated[str, Meta(max_length=200, description="Kept in the log for good.")]


class Prize(Struct, frozen=True, forbid_unknown_fields=True):
    """It goes to whoever has that `place` by its `kind`, among those of its `division` and `category`.

    Divisions are ranked apart, so a prize by place that names none is given in each.
    With no `name`, it is called by what it is for.
    """

    name: Annotated[FreeText, Meta(max_length=200)] = ""
    kind: Kind = "place"
    place: Annotated[int, Meta(ge=1, le=LOWEST_PLACE)] = 1
    division: Typed | None = None
    category: Typed | None = None


@event("prizes_listed")
class PrizesListed(Event, frozen=True):
    """The whole list. Unless one player can win `several`, each gets the first prize in it that they have earned."""

    tournament: str
    version: int
    prizes: tuple[Prize, ...]
    several: bool


@event("category_filled")
class CategoryFilled(Event, frozen=True):
    """`entrants` are all who are now in it."""

    tournament: str
    category: str
    entrants: tuple[str, ...]
