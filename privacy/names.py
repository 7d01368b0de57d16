"""Players' names for the public. Every public page, route and file takes its names from `public_names`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from clubs.models import Player, display_name
from clubs.players.namesakes import tags_for
from clubs.players.selectors import Merges
from clubs.spelling import name_key, search_text
from privacy.models import TournamentPrivacy
from privacy.rules.names import ANONYMOUS, Display, shorten, strictest
from privacy.selectors import anonymous_players, club_privacy, display_of

# Each gives a tournament's entrants in the order of entry. The app that runs tournaments adds one.
entry_lists: list[Callable[[str], Sequence[str]]] = []


class PublicName(NamedTuple):
    """`display_name` tells apart two players who show alike. Unless `shows_group`, no group may stand beside it."""

    name: str
    display_name: str
    group: str
    shows_group: bool


class _Known(NamedTuple):
    name: str
    tag: str
    group: str
    erased: bool


_HIDDEN = PublicName(ANONYMOUS, ANONYMOUS, "", shows_group=False)
_IN_FULL = Display()


def public_names(club: int, players: Iterable[str], tournament: str = "") -> dict[str, PublicName]:
    """By the ids given, which may be those of merged players.

    Give the `tournament` for whatever shows that one alone. Anywhere else, a player shows as the strictest of the
    club and of the tournaments that they entered, or a season's table would undo what a tournament chose.
    """
    wanted = set(players)
    merges = Merges(club)
    anonymous = anonymous_players(club)
    if tournament:
        usual = display_of(club, tournament)
        stricter: dict[str, Display] = {}
    else:
        usual = club_privacy(club).display
        stricter = _stricter_displays(club, usual, merges)
    if usual == _IN_FULL and not stricter and not anonymous:
        return {player: _in_full(known) for player, known in _known(Player.objects.filter(pk__in=wanted)).items()}
    field = _field(club, tournament, wanted, merges)
    shown = {
        player: _HIDDEN if player in anonymous else _shortened(known, stricter.get(player, usual))
        for player, known in field.items()
    }
    shown = _told_apart(shown)
    return {player: shown[merges.current_id(player)] for player in wanted}


def _entrants(tournament: str) -> list[str]:
    return [entrant for entry_list in entry_lists for entrant in entry_list(tournament)]


def _stricter_displays(club: int, usual: Display, merges: Merges) -> dict[str, Display]:
    displays: dict[str, Display] = {}
    for chosen in TournamentPrivacy.objects.filter(club=club):
        display = strictest([usual, chosen.display(usual)])
        if display != usual:
            for player in map(merges.current_id, _entrants(chosen.tournament)):
                displays[player] = strictest([display, displays.get(player, usual)])
    return displays


def _known(players: QuerySet[Player]) -> dict[str, _Known]:
    """In the order that they joined."""
    rows = players.order_by("added_at", "pk").values_list("pk", "name", "tag", "group", "erased")
    return {player: _Known(name, tag, group, erased) for player, name, tag, group, erased in rows}


def _field(club: int, tournament: str, wanted: set[str], merges: Merges) -> dict[str, _Known]:
    """All from whom the wanted must be told apart, so that a player shows alike on every page."""
    if not tournament:
        return _known(Player.objects.filter(club=club, merged_into=None))
    in_order = [merges.current_id(player) for player in _entrants(tournament) + sorted(wanted)]
    known = _known(Player.objects.filter(pk__in=in_order))
    return {player: known[player] for player in in_order}


def _in_full(known: _Known) -> PublicName:
    return PublicName(known.name, display_name(known.name, known.tag), known.group, shows_group=True)


def _shortened(known: _Known, display: Display) -> PublicName:
    if known.erased or display == _IN_FULL:
        return _in_full(known)
    name = shorten(known.name, display.names)
    shows_group = display.groups and not _gives_away(known, name)
    return PublicName(name, name, known.group if shows_group else "", shows_group)


def _gives_away(known: _Known, shortened: str) -> bool:
    """Whether the group holds a part of the name that is hidden, as "The Lees" does for Ann L."""
    hidden = set(search_text(known.name).split()) - set(search_text(shortened).split())
    group = search_text(known.group)
    return any(word in group for word in hidden if len(word) > 2 or word in group.split())


def _told_apart(shown: Mapping[str, PublicName]) -> dict[str, PublicName]:
    alike = defaultdict(list)
    for player, public in shown.items():
        alike[name_key(public.display_name)].append(player)
    tagged = {}
    for players in alike.values():
        tags = tags_for([shown[player].group for player in players])
        for player, tag in zip(players, tags, strict=True):
            tagged[player] = shown[player]._replace(display_name=display_name(shown[player].display_name, tag))
    return tagged
