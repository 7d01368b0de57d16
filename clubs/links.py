"""The tokens of tables and seats. Each is an HMAC of its link and a counter, so it can be shown again."""

import base64
import secrets
import uuid
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac

from clubs.audit import recheck_access, record
from clubs.events import LinkReplaced, TableCodesReplaced
from clubs.models import Link
from eventlog import statements, store
from eventlog.facts import Actor
from eventlog.store import writing

PREFIX = "kfl_"
_OPEN_GAME = "CASE WHEN open_until < %s THEN '' ELSE game END"
_SELECT = f"SELECT counter, club_id, {_OPEN_GAME}, player FROM clubs_link WHERE id = %s"


class Access(NamedTuple):
    """What a link's token opens. `player` is blank for a whole table."""

    link: str
    club: int
    game: str
    player: str


@lru_cache(maxsize=2048)  # each command asks for its link's token again
def _token(link: str, counter: int, key: str) -> str:
    mac = salted_hmac("kerflip.link", f"{link}:{counter}", key, algorithm="sha256").digest()
    return PREFIX + base64.urlsafe_b64encode(uuid.UUID(link).bytes + mac[:17]).decode()


def token_of(link: Link) -> str:
    return _token(link.pk, link.counter, settings.SECRET_KEY)


def access_by(token: str) -> Access | None:
    try:
        link = str(uuid.UUID(bytes=base64.urlsafe_b64decode(token.removeprefix(PREFIX))[:16]))
    except ValueError:
        return None
    at = connection.ops.adapt_datetimefield_value(store.now())
    for counter, club, game, player in statements.send(_SELECT, [at, link]).rows():
        if secrets.compare_digest(token, _token(link, counter, settings.SECRET_KEY)):
            return Access(link, club, game, player)
    return None


def point_link(link: Link, game: str) -> None:
    """Make a link open another game, or none. Call it inside `writing`."""
    link.game = game
    link.save(update_fields=["game"])
    recheck_access(link.club_id)


def new_counter() -> int:
    """Not simply the next, which after a restore could be that of a token revoked since the backup."""
    return secrets.randbelow(2**31)


def replace_link(link: Link, actor: Actor) -> None:
    """For a lost phone: the old token stops working at once."""
    with writing(link.club_id):
        link.refresh_from_db()
        link.counter = new_counter()
        link.save(update_fields=["counter"])
        record(link.club_id, actor, LinkReplaced(link.game, link.player or None))
        recheck_access(link.club_id)


def replace_every_link(club: int, actor: Actor) -> None:
    with writing(club):
        replaced = Link.objects.filter(club=club).update(counter=new_counter())
        record(club, actor, TableCodesReplaced(replaced))
        recheck_access(club)
