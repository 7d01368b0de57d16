"""The ids that the public is given for players whose names are hidden."""

from django.utils.crypto import salted_hmac

CLUB_SCOPE = "club"


def alias_of(player: str, scope: str) -> str:
    """It stays the same within one `scope`, such as a tournament, and cannot be matched to the player's other ids."""
    return salted_hmac("kerflip.public-id", f"{scope}:{player}", algorithm="sha256").hexdigest()[:24]
