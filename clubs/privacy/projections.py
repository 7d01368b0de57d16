"""The privacy tables, written from the club's stream."""

from clubs.privacy.events import AnonymitySet, ClubPrivacySet, TournamentPrivacySet
from clubs.privacy.models import AnonymousPlayer, ClubPrivacy, TournamentPrivacy
from eventlog import store
from eventlog.facts import Event
from eventlog.models import StoredEvent


def project(club: int, event: Event) -> None:
    match event:
        case ClubPrivacySet(names, groups, indexed):
            ClubPrivacy(club_id=club, names=names, groups=groups, indexed=indexed).save()
        case TournamentPrivacySet(tournament, public, style, with_groups):
            TournamentPrivacy(tournament, club_id=club, public=public, names=style or "", groups=with_groups).save()
        case AnonymitySet(player, anonymous=True):
            AnonymousPlayer(player, club_id=club).save()
        case AnonymitySet(player):
            AnonymousPlayer.objects.filter(pk=player).delete()


def rebuild_privacy(club: int, **kwargs: object) -> None:
    for model in (ClubPrivacy, TournamentPrivacy, AnonymousPlayer):
        model.objects.filter(club=club).delete()
    types = [ClubPrivacySet.type, TournamentPrivacySet.type, AnonymitySet.type]
    for _, record in store.select(StoredEvent.objects.filter(club=club, type__in=types).order_by("position")):
        project(club, record.entry().event)
