"""A member of staff's interest in a player or a group. A group may bear a family's name, so that is not in the log."""

from collections.abc import Iterable
from functools import cached_property

from clubs.audit import record
from clubs.directors import directors_of
from clubs.models import Interest, Person, Player
from clubs.names import clean_name
from clubs.players.editing import check_not_erased
from clubs.players.groups import club_spellings
from clubs.players.selectors import Merges, find_record
from clubs.sentences import Name, phrase
from clubs.spelling import group_key
from eventlog import news, store
from eventlog.facts import SERVER, Actor, Event, event
from eventlog.refusals import BadValue, Missing, NotNow

MOST_OF_ONE_PERSON = 100


@event("interest_declared")
class InterestDeclared(Event, frozen=True):
    """`player` is null for an interest in a group."""

    interest: str
    person: str
    player: str | None


@event("interest_ended")
class InterestEnded(Event, frozen=True):
    """`player` is null for an interest in a group."""

    interest: str
    person: str
    player: str | None


@phrase.register
def _declared(event: InterestDeclared, name: Name) -> str:
    return f"declared an interest of {name(event.person)} in {name(event.player) if event.player else 'a group'}"


@phrase.register
def _ended(event: InterestEnded, name: Name) -> str:
    return f"ended an interest of {name(event.person)} in {name(event.player) if event.player else 'a group'}"


class Interests:
    """One person's. For someone who has none, it takes one query in all."""

    def __init__(self, club: int, person: str) -> None:
        self._club = club
        declared = list(Interest.objects.filter(person=person).values_list("player", "group"))
        self._players = {player for player, _ in declared if player}
        self._groups = {group_key(group) for _, group in declared if group}
        self._group_of: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self._players or self._groups)

    @cached_property
    def _merges(self) -> Merges:
        return Merges(self._club)

    def among(self, players: Iterable[str]) -> set[str]:
        """Those of these ids that an interest covers, through merges and their own groups."""
        if not self:
            return set()
        current = {player: self._merges.current_id(player) for player in players}
        unread = {*current, *current.values()} - self._group_of.keys()
        if self._groups and unread:
            self._group_of.update(Player.objects.filter(pk__in=unread).values_list("pk", "group"))
        declared = set(map(self._merges.current_id, self._players))
        return {
            player
            for player, now in current.items()
            if now in declared or any(self.has_group(self._group_of.get(each, "")) for each in (player, now))
        }

    @property
    def has_groups(self) -> bool:
        return bool(self._groups)

    def has_group(self, group: str) -> bool:
        return group_key(group) in self._groups


def interested_in(club: int, person: str, players: Iterable[str], entry_groups: Iterable[str] = ()) -> bool:
    """`entry_groups` are the names of the groups under which those players are entered in a tournament."""
    interests = Interests(club, person)
    return bool(interests) and (bool(interests.among(players)) or any(map(interests.has_group, entry_groups)))


def interests_of(people: Iterable[Person]) -> list[Interest]:
    """Oldest first."""
    interests = Interest.objects.filter(person__in=[person for person in people if not person.is_erased])
    return list(interests.select_related("person", "player").order_by("declared_at", "pk"))


def declare_interest(person: Person, actor: Actor, player: str | None = None, group: str | None = None) -> Interest:
    """Declaring one again gives the one that stands."""
    if (player is None) == (group is None):
        raise BadValue("bad_interest", "An interest is in a `player` or in a `group`. Give one of the two.")
    club = person.club_id
    with store.writing(club):
        person.refresh_from_db()
        if person.is_erased:
            raise NotNow("person_erased", "That person's name has been erased.")
        standing = list(person.interests.all())
        if player is not None:
            check_not_erased(_player(club, player))
            spelling = ""
            same = [each for each in standing if each.player_id == player]
        else:
            [spelling] = club_spellings(club, [clean_name(group or "", "A group's name")])
            same = [each for each in standing if group_key(each.group) == group_key(spelling)]
        if same:
            return same[0]
        if len(standing) >= MOST_OF_ONE_PERSON:
            raise BadValue("bad_interest", f"A person has at most {MOST_OF_ONE_PERSON} interests. Declare a group.")
        interest = person.interests.create(player_id=player, group=spelling, declared_at=store.now())
        record(club, actor, InterestDeclared(interest.pk, person.pk, player))
        store.publish(club, news.urgent_topic(club))
        return interest


def _player(club: int, player: str) -> Player:
    try:
        return find_record(club, player)
    except Missing as missing:
        raise BadValue(missing.code, missing.detail) from missing


def end_interest(person: Person, actor: Actor, interest: str) -> None:
    with store.writing(person.club_id):
        found = list(person.interests.filter(pk=interest))
        if not found:
            raise Missing("unknown_interest", f"{person.name} has no such interest. It may have been ended already.")
        if person.pk == actor.id and directors_of(person.club_id).exclude(pk=person.pk).exists():
            raise NotNow("own_interest", "Your own interest is ended by another director.")
        _end(person.club_id, actor, found)


def end_every_interest(person: Person, actor: Actor) -> None:
    """A group's name would tell who an erased person was."""
    with store.writing(person.club_id):
        _end(person.club_id, actor, list(person.interests.all()))


def erase_empty_groups(club: int, entry_groups: Iterable[str]) -> None:
    """After an erasure, an interest in a group goes with the group's last named member. Call it inside `writing`."""
    in_groups = list(Interest.objects.filter(person__club=club).exclude(group=""))
    if in_groups:
        own_groups = Player.objects.filter(club=club).values_list("group", flat=True).distinct()
        in_use = set(map(group_key, [*own_groups, *entry_groups]))
        _end(club, SERVER, [each for each in in_groups if group_key(each.group) not in in_use])


def _end(club: int, actor: Actor, interests: list[Interest]) -> None:
    if interests:
        record(club, actor, *(InterestEnded(each.pk, each.person_id, each.player_id) for each in interests))
        Interest.objects.filter(pk__in=[each.pk for each in interests]).delete()
        store.publish(club, news.urgent_topic(club))
