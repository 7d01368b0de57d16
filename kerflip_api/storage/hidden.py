"""Carrying over a restore what has been hidden from the public since the backup."""

from msgspec import UNSET
from msgspec.structs import asdict

from clubs.models import Player
from clubs.privacy.events import AnonymitySet, ClubPrivacySet, TournamentPrivacySet
from clubs.privacy.services import ClubPrivacyChanges, TournamentPrivacyChanges, choose_for_club, keep_anonymous
from eventlog.facts import OPERATOR, Event
from results.ratings.events import RatingListPublished
from results.ratings.services.choices import publish_list
from results.seasons.models import Season
from results.seasons.services.editing import SeasonChanges, configure
from tournaments.models import TournamentRow
from tournaments.services.editing import Sender
from tournaments.services.privacy import choose_privacy


def private_events(club: int) -> set[str]:
    """The ids of the tournaments and seasons that are not public."""
    tournaments = TournamentRow.objects.filter(club=club, public=False).values_list("pk", flat=True)
    return {*tournaments, *Season.objects.filter(club=club, public=False).values_list("pk", flat=True)}


def keep_private(club: int, private: set[str]) -> None:
    for tournament in TournamentRow.objects.filter(club=club, public=True).in_bulk(private):
        choose_privacy(Sender(club, tournament, OPERATOR), TournamentPrivacyChanges(public=False))
    for season in Season.objects.filter(club=club, public=True).in_bulk(private):
        configure(club, OPERATOR, season, SeasonChanges(public=False))


def keep_players_anonymous(club: int, lost: list[Event]) -> None:
    latest = {event.player: event.anonymous for event in lost if isinstance(event, AnonymitySet)}
    for player in Player.objects.filter(club=club, erased=False).in_bulk(latest):
        if latest[player]:
            keep_anonymous(club, OPERATOR, player, anonymous=True)


def choose_privacy_again(club: int, lost: list[Event]) -> None:
    """Only where the lost events are known to be the latest, since a choice may show names as well as hide them."""
    for event in lost:
        match event:
            case ClubPrivacySet():
                choose_for_club(club, OPERATOR, ClubPrivacyChanges(**asdict(event)))
            case TournamentPrivacySet(tournament) if TournamentRow.objects.filter(pk=tournament).exists():
                public = UNSET if event.public is None else event.public
                changes = TournamentPrivacyChanges(public, event.names, event.groups)
                choose_privacy(Sender(club, tournament, OPERATOR), changes)
            case RatingListPublished(public=False):
                publish_list(club, OPERATOR, public=False)
