"""Facts about ratings. They go in the club's own stream, so that a signed result keeps its certificate."""

from typing import Literal

from eventlog.facts import Event, event

Subject = Literal["game", "tournament"]


@event("rated_mark_set")
class RatedMarkSet(Event, frozen=True):
    """`id` is a game's or a tournament's."""

    subject: Subject
    id: str
    rated: bool


@event("rating_list_published")
class RatingListPublished(Event, frozen=True):
    """`public` is false when the list is taken down."""

    public: bool


@event("starting_rating_set")
class StartingRatingSet(Event, frozen=True):
    """It is from a roster, unless a director `corrected` it. With a null `rating`, they start as everyone does."""

    player: str
    rating: int | None
    corrected: bool = False
