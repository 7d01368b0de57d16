"""The tokens of tables and seats. Each is an HMAC of its link and a counter, so it can be shown again."""

import base64
import secrets
import uuid

from django.utils.crypto import constant_time_compare, salted_hmac

from clubs.audit import recheck_access, record
from clubs.events import LinkReplaced
from clubs.models import Link
from eventlog.facts import Actor
from eventlog.rows import by_key
from eventlog.store import writing

PREFIX = "kfl_"


def token_of(link: Link) -> str:
    mac = salted_hmac("kerflip.link", f"{link.pk}:{link.counter}", algorithm="sha256").digest()
    return PREFIX + base64.urlsafe_b64encode(uuid.UUID(link.pk).bytes + mac[:17]).decode()


def link_of(token: str) -> Link | None:
    try:
        link = by_key(Link, str(uuid.UUID(bytes=base64.urlsafe_b64decode(token.removeprefix(PREFIX))[:16])))
    except ValueError:
        return None
    return link if link and constant_time_compare(token, token_of(link)) else None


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
