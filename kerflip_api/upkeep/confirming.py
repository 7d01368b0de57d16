"""The link that lifts a hold. Only whoever restored the club has it, since the backup's directors are in doubt."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from clubs.holds import hold_of
from clubs.models import Club
from eventlog.refusals import Missing


def held_clubs() -> dict[str, Club]:
    """By the secret of its link."""
    holds = [(hold_of(club.pk), club) for club in Club.objects.order_by("slug")]
    return {
        salted_hmac("kerflip.hold", hold, algorithm="sha256").hexdigest()[:32]: club for hold, club in holds if hold
    }


def confirmation_link() -> str | None:
    """The path for the first club that is on hold, which leads on to the next."""
    return next((reverse("upkeep:confirm-access", args=[secret]) for secret in held_clubs()), None)


def club_to_confirm(secret: str) -> Club:
    for expected, club in held_clubs().items():
        if constant_time_compare(secret, expected):
            return club
    raise Missing("bad_link", "This link is wrong, or access has been confirmed already. Sign in instead.")
