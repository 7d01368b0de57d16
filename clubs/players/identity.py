"""Who a name is. A casual game, an entry, an import and the API all ask here."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from django.db.models import Q

from clubs.audit import record
from clubs.events import PlayerAdded, PlayerDetailsChanged
from clubs.models import FormerName, Player
from clubs.names import clean_name
from clubs.players.editing import check_number_is_free, clean_group, clean_member_number, former_name_digest, number_key
from clubs.players.namesakes import retag
from clubs.players.selectors import Merges
from clubs.spelling import name_key
from eventlog.facts import Actor
from eventlog.refusals import BadValue
from eventlog.store import writing

_TAG = re.compile(r" \(.*\)$")


@dataclass(frozen=True)
class Named:
    """What is known of someone. With an `id`, the name may be left out."""

    name: str = ""
    group: str = ""
    member_number: str = ""
    id: str | None = None


def identify(
    club: int, rows: Sequence[Named], prefer: Collection[str] = (), exclude: Collection[str] = ()
) -> list[Player | None]:
    """Each row's player, or None for someone new. It writes nothing, and gives no player to two rows.

    An id decides first, then a member number, then the name with its group, then the name where one side has no
    group. Among namesakes, those in `prefer` are tried first. They alone are also known by their former names,
    which are tried last. Those in `exclude` are never given.
    """
    return _Matching(club, _cleaned(rows), exclude).run(prefer)


def players_for(
    club: int, actor: Actor, rows: Sequence[Named], prefer: Collection[str] = (), exclude: Collection[str] = ()
) -> list[Player]:
    """As `identify`, but it adds the new players, and keeps what a row tells of a known one. Call it in `writing`."""
    rows = _cleaned(rows)
    known = _Matching(club, rows, exclude).run(prefer)
    _learn(club, actor, [(player, row) for player, row in zip(known, rows, strict=True) if player])
    added = iter(add_players(club, [row for row, player in zip(rows, known, strict=True) if player is None]))
    ids = [(player or next(added)).pk for player in known]
    tagged = Player.objects.in_bulk(ids)
    return [tagged[player] for player in ids]


def add_players(club: int, rows: Sequence[Named]) -> list[Player]:
    """New players, whoever else has their names. A member number that is taken is left off. Call it in `writing`."""
    if not rows:
        return []
    taken = _member_numbers(club) if any(row.member_number for row in rows) else set()
    players = [
        Player(
            club_id=club,
            name=row.name,
            key=name_key(row.name),
            group=row.group,
            member_number="" if number_key(row.member_number) in taken else row.member_number,
        )
        for row in _cleaned(rows)
    ]
    Player.objects.bulk_create(players)
    retag(club, {player.key for player in players})
    return players


def register_player(club: int, actor: Actor, row: Named, namesake: bool = False) -> tuple[Player, bool]:
    """Someone who has yet to play, and whether they are new. A `namesake` is new, whoever else has the name."""
    with writing(club):
        if not namesake and identify(club, [row])[0]:
            return players_for(club, actor, [row])[0], False
        check_number_is_free(club, clean_member_number(row.member_number), but_for=[])
        [player] = add_players(club, [row])
        record(club, actor, PlayerAdded(player.pk))
        player.refresh_from_db()
        return player, True


def _member_numbers(club: int) -> set[str]:
    numbers = Player.objects.filter(club=club).exclude(member_number="").values_list("member_number", flat=True)
    return {number_key(number) for number in numbers}


def _learn(club: int, actor: Actor, matched: Sequence[tuple[Player, Named]]) -> None:
    """All at once, since a list may bring a group or a number for each of a thousand players."""
    taken = _member_numbers(club) if any(row.member_number for _, row in matched) else set()
    changes = []
    for player, row in matched:
        if _brings_a_group(row, player):
            player.group = row.group
            changes.append(PlayerDetailsChanged(player.pk, "group"))
        if row.member_number and not player.member_number and number_key(row.member_number) not in taken:
            player.member_number = row.member_number
            changes.append(PlayerDetailsChanged(player.pk, "member_number"))
    if changes:
        players = [player for player, _ in matched]
        # `bulk_update` would take far longer to compile its CASE for each player.
        Player.objects.bulk_create(
            players, update_conflicts=True, unique_fields=["id"], update_fields=["group", "member_number"]
        )
        record(club, actor, *changes)
        retag(club, {player.key for player in players})


def _brings_a_group(row: Named, player: Player) -> bool:
    """A name alone can only fill in a group. An id or a member number is sure enough to change one."""
    has_number = bool(row.member_number) and number_key(row.member_number) == number_key(player.member_number)
    may_change = bool(row.id) or has_number or not player.group
    return bool(row.group) and may_change and name_key(row.group) != name_key(player.group)


def _cleaned(rows: Sequence[Named]) -> list[Named]:
    """A number that two rows share, as a family's may be, tells nobody apart and is dropped."""
    cleaned = [
        Named(
            name="" if row.id else clean_name(row.name, "A player's name"),
            group=clean_group(row.group),
            member_number=clean_member_number(row.member_number),
            id=row.id,
        )
        for row in rows
    ]
    uses = Counter(number_key(row.member_number) for row in cleaned)
    return [row if uses[number_key(row.member_number)] == 1 else replace(row, member_number="") for row in cleaned]


@dataclass(frozen=True)
class _Candidate:
    """`bearer` bears the name that was typed. It is the `player`, or a double that was merged into them."""

    bearer: Player
    player: Player

    @property
    def groups(self) -> set[str]:
        return {name_key(self.bearer.group), name_key(self.player.group)}


class _Matching:
    def __init__(self, club: int, rows: Sequence[Named], exclude: Collection[str]) -> None:
        self.club = club
        self.rows = rows
        self.merges = Merges(club)
        self.found: dict[int, Player] = {}
        self.taken = {self.merges.current_id(player) for player in exclude}
        self.by_id: dict[str, Player] = {}
        self.by_number: dict[str, Player] = {}
        self.by_key: dict[str, list[_Candidate]] = defaultdict(list)
        self._load(club)

    def _load(self, club: int) -> None:
        keys = {name_key(name) for row in self.rows for name in (row.name, _TAG.sub("", row.name))}
        wanted = Q(key__in=keys) | Q(pk__in=[row.id for row in self.rows if row.id])
        if any(row.member_number for row in self.rows):
            wanted |= ~Q(member_number="")
        bearers = list(Player.objects.filter(wanted, club=club, erased=False).order_by("added_at", "pk"))
        players = {bearer.pk: bearer for bearer in bearers}
        players |= Player.objects.in_bulk({self.merges.current_id(each) for each in players} - players.keys())
        for bearer in bearers:
            player = players[self.merges.current_id(bearer.pk)]
            self.by_id[bearer.pk] = player
            self.by_key[bearer.key].append(_Candidate(bearer, player))
            if bearer.member_number:
                self.by_number[number_key(bearer.member_number)] = player

    def _load_former_names(self) -> None:
        waiting = (row for index, row in enumerate(self.rows) if index not in self.found)
        keys = {former_name_digest(self.club, row.name): name_key(row.name) for row in waiting}
        former_names = FormerName.objects.filter(digest__in=keys).exclude(player=None)
        for digest, known in former_names.values_list("digest", "player"):
            player = Player.objects.get(pk=self.merges.current_id(known))
            self.by_key[keys[digest]].append(_Candidate(player, player))

    def run(self, prefer: Collection[str]) -> list[Player | None]:
        self._match(self._by_id)
        self._match(self._by_number)
        self._match(self._by_display_name)
        preferred = {self.merges.current_id(player) for player in prefer}
        if preferred:
            self._match_names(preferred)
        self._match_names(among=None)
        if preferred:
            self._load_former_names()
            self._match_names(preferred)
        return [self.found.get(index) for index in range(len(self.rows))]

    def _match(self, choose: Callable[[Named], Player | None]) -> None:
        for index, row in enumerate(self.rows):
            player = None if index in self.found else choose(row)
            if player and player.pk not in self.taken:
                self.found[index] = player
                self.taken.add(player.pk)

    def _match_names(self, among: set[str] | None) -> None:
        self._match(lambda row: self._in_same_group(row, among))
        self._match(lambda row: self._without_a_group(row, among))
        self._match(lambda row: self._in_any_group(row, among))

    def _by_id(self, row: Named) -> Player | None:
        if row.id is None:
            return None
        player = self.by_id.get(row.id)
        if player is None:
            raise BadValue("unknown_player", f"“{row.id}” is not the id of one of the club's players.")
        if player.pk in self.taken:
            raise BadValue("player_repeated", f"{player.display_name} cannot take part twice.")
        return player

    def _by_number(self, row: Named) -> Player | None:
        return self.by_number.get(number_key(row.member_number))

    def _by_display_name(self, row: Named) -> Player | None:
        """As a list of players offers it: Sam Lee (Riverside)."""
        for candidate in self.by_key[name_key(_TAG.sub("", row.name))]:
            if candidate.player.tag and name_key(candidate.player.display_name) == name_key(row.name):
                return candidate.player
        return None

    def _candidates(self, row: Named, among: set[str] | None) -> list[_Candidate]:
        """One who is spelled just so comes first. Two different member numbers are two people."""
        candidates = [
            each
            for each in self.by_key[name_key(row.name)]
            if each.player.pk not in self.taken
            and (among is None or each.player.pk in among)
            and not (row.member_number and each.player.member_number)
        ]
        return sorted(candidates, key=lambda each: each.bearer.own_name != row.name)

    def _in_same_group(self, row: Named, among: set[str] | None) -> Player | None:
        return next((each.player for each in self._candidates(row, among) if name_key(row.group) in each.groups), None)

    def _without_a_group(self, row: Named, among: set[str] | None) -> Player | None:
        return next((each.player for each in self._candidates(row, among) if not each.player.group), None)

    def _in_any_group(self, row: Named, among: set[str] | None) -> Player | None:
        """Where a bare name could be either of two namesakes, it is neither: a double is easier to mend."""
        players = list({each.player.pk: each.player for each in self._candidates(row, among)}.values())
        if row.group or not players:
            return None
        if among is None and len(players) > self._rows_waiting_for(row.name):
            return None
        return players[0]

    def _rows_waiting_for(self, name: str) -> int:
        waiting = (row for index, row in enumerate(self.rows) if index not in self.found and not row.group)
        return sum(name_key(row.name) == name_key(name) for row in waiting)
