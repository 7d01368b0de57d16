"""Erasing a name. The log holds only ids, so every hash stays intact."""

from axes.utils import reset

from clubs.audit import record
from clubs.certificates import sign_again_without
from clubs.events import NameErased
from clubs.models import Person, Player
from clubs.people import change_access
from eventlog.facts import Actor
from eventlog.receipts import redact
from eventlog.store import writing


def erase_name(named: Player | Person, actor: Actor) -> None:
    """A person who signs in loses their access too."""
    blank = f"Erased {named.pk[:4]}"
    with writing(named.club_id):
        named.refresh_from_db()
        redact(named.club_id, named.pk, {"name": blank, "group": ""})
        if isinstance(named, Person):
            reset(username=named.login)
            change_access(named, actor, active=False)
            Person.objects.filter(pk=named.pk).update(name=blank, login=named.pk, password="!")
        else:
            Player.objects.filter(pk=named.pk).update(name=blank, group="")
        record(named.club_id, actor, NameErased(named.pk))
        sign_again_without(named.club_id, named.pk, blank)
