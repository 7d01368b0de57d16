"""Facts about a season, in the club's own stream."""

from eventlog.facts import Event, event
from eventlog.texts import FreeText
from results.seasons.rules.points import Scoring


@event("season_configured")
class SeasonConfigured(Event, frozen=True):
    """Every field holds its new value. `version` is 1 when the season is made."""

    season: str
    version: int
    name: FreeText
    tournaments: tuple[str, ...]
    scoring: Scoring
    place_points: tuple[int, ...]
    best: int | None
    public: bool


@event("season_removed")
class SeasonRemoved(Event, frozen=True):
    season: str
    name: FreeText
