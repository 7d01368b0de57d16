"""Erasing a name. The log holds only ids, so every hash stays intact."""

from axes.utils import reset

from clubs.audit import record
from clubs.certificates import sign_again_without
from clubs.events import NameErased
from clubs.models import FormerName, Person, Player
from clubs.people import change_access
from clubs.players.editing import former_name_digest
from clubs.players.namesakes import retag
from clubs.players.selectors import Merges
from eventlog.facts import Actor
from eventlog.receipts import redact
from eventlog.store import writing


def erase_name(named: Player | Person, actor: Actor) -> None:
    """A person who signs in loses their access too. A player's merged doubles are erased with them."""
    with writing(named.club_id):
        named.refresh_from_db()
        if isinstance(named, Person):
            _erase_person(named, actor)
        else:
            _erase_player(named, actor)


def _blank(erased: str) -> str:
    return f"Erased {erased[:4]}"


def _erase_person(person: Person, actor: Actor) -> None:
    blank = _blank(person.pk)
    redact(person.club_id, person.pk, {"name": blank})
    reset(username=person.login)
    change_access(person, actor, active=False)
    Person.objects.filter(pk=person.pk).update(name=blank, login=person.pk, password="!")
    record(person.club_id, actor, NameErased(person.pk))


def _erase_player(player: Player, actor: Actor) -> None:
    if player.erased:
        return
    club = player.club_id
    ids = Merges(club).ids_of(player.pk)
    blank = _blank(ids[0])
    rows = list(Player.objects.filter(pk__in=ids))
    FormerName.objects.filter(player__in=ids).update(player=None)
    for row in rows:
        FormerName.objects.create(digest=former_name_digest(club, row.own_name))
        redact(club, row.pk, {"name": blank, "display_name": blank, "group": "", "member_number": ""})
        sign_again_without(club, row.pk, blank)
    cleared = dict.fromkeys(("key", "tag", "group", "member_number", "name_before_merge"), "")
    Player.objects.filter(pk__in=ids).update(name=blank, erased=True, **cleared)
    retag(club, {row.key for row in rows})
    record(club, actor, NameErased(ids[0]))
