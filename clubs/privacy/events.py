"""Choices of privacy. They go in the club's own stream, so that a closed tournament keeps its certificate."""

from clubs.privacy.rules.names import Style
from eventlog.facts import Event, event


@event("club_privacy_set")
class ClubPrivacySet(Event, frozen=True):
    """Every field holds its new value."""

    names: Style
    groups: bool
    indexed: bool


@event("tournament_privacy_set")
class TournamentPrivacySet(Event, frozen=True):
    """Null `names` or `groups` follow the club. Unless it is null, `public` overrides the tournament's own setting."""

    tournament: str
    public: bool | None
    names: Style | None
    groups: bool | None


@event("anonymity_set")
class AnonymitySet(Event, frozen=True):
    player: str
    anonymous: bool
