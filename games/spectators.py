"""A casual game's link for spectators. Its key is an HMAC of the event that opened it, so no secret is stored."""

from collections.abc import Collection

from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from clubs.audit import club_head, record
from clubs.sentences import Name, phrase
from eventlog import store
from eventlog.facts import Actor, Event, event
from eventlog.models import StoredEvent
from eventlog.refusals import NotNow
from games.models import GameRow, SpectatorLinkRow
from web.pages import public_url


@event("spectator_link_set")
class SpectatorLinkSet(Event, frozen=True):
    """In the club's own stream. `open` is false when the link is revoked."""

    game: str
    open: bool


@phrase.register
def _link_set(event: SpectatorLinkSet, name: Name) -> str:
    label = GameRow.objects.values_list("label", flat=True).get(pk=event.game)
    return f"{'made a' if event.open else 'revoked the'} link for the spectators of “{label}”"


def spectator_key(row: GameRow) -> str | None:
    """None unless a link is open."""
    link = SpectatorLinkRow.objects.filter(game=row.pk).first()
    if link is None:
        return None
    return "kfs_" + salted_hmac("kerflip.spectators", link.opened_by, algorithm="sha256").hexdigest()[:24]


def spectator_url(request: HttpRequest, row: GameRow) -> str | None:
    key = spectator_key(row)
    return public_url(request, reverse("games:spectate", args=[row.pk, key])) if key else None


def opens(row: GameRow, key: str) -> bool:
    current = spectator_key(row)
    return current is not None and constant_time_compare(key, current)


def set_spectator_link(row: GameRow, actor: Actor, is_open: bool) -> None:
    """A link that is opened again is a new one: the revoked one stays dead."""
    if row.tournament:
        raise NotNow("not_casual", "A tournament's game is open to spectators when the tournament is public.")
    with store.writing(row.club_id):
        if is_open != (spectator_key(row) is not None):
            change = SpectatorLinkSet(row.pk, is_open)
            record(row.club_id, actor, change)
            _project(row.club_id, change, club_head(row.club_id))


def close_spectator_links(club: int, actor: Actor, only: Collection[str] | None = None, **kwargs: object) -> None:
    """Revoke every link that is open, or those of some games."""
    links = SpectatorLinkRow.objects.filter(club=club)
    if only is not None:
        links = links.filter(game__in=only)
    for row in GameRow.objects.filter(pk__in=links.values("game")):
        set_spectator_link(row, actor, is_open=False)


def _project(club: int, change: SpectatorLinkSet, event_hash: str) -> None:
    SpectatorLinkRow.objects.filter(game=change.game).delete()
    if change.open:
        SpectatorLinkRow.objects.create(game=change.game, club_id=club, opened_by=event_hash)


def rebuild_spectator_links(club: int, **kwargs: object) -> None:
    SpectatorLinkRow.objects.filter(club=club).delete()
    changes = StoredEvent.objects.filter(club=club, type=SpectatorLinkSet.type).order_by("position")
    for _, stored in store.select(changes):
        change = stored.entry().event
        assert isinstance(change, SpectatorLinkSet)
        _project(club, change, stored.hash)
