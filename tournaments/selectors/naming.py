"""How a tournament's entrants and groups are shown. Every public page takes its names from `public_names`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from clubs.privacy.names import names_in_tournament
from clubs.privacy.selectors import display_of
from clubs.spelling import sort_key
from tournaments.rules.state import Division, Tournament
from tournaments.selectors.loading import LoadedTournament

EntrantStatus = Literal["playing", "withdrawn", "disqualified"]


@dataclass(frozen=True)
class ShownEntrant:
    """`display_name` tells namesakes apart. Links, cookies and answers hold the `shown_id`, and never the `id`."""

    id: str
    shown_id: str
    name: str
    display_name: str
    group: str
    division: Division
    status: EntrantStatus

    @property
    def is_hidden(self) -> bool:
        return self.shown_id != self.id

    @property
    def has_left(self) -> bool:
        return self.status != "playing"


@dataclass(frozen=True)
class Names:
    """Those who are `unlisted` are left out of their team's members, since that would give their group away.

    `doubles` have been merged into another entry. Old seats still name them, and no list does.
    """

    entrants: dict[str, ShownEntrant]
    groups: dict[int, str]
    doubles: frozenset[str]
    unlisted: frozenset[str] = frozenset()

    @cached_property
    def by_shown_id(self) -> dict[str, ShownEntrant]:
        return {entrant.shown_id: entrant for entrant in self.entrants.values()}

    def of(self, entrants: Iterable[str]) -> list[ShownEntrant]:
        return [self.entrants[entrant] for entrant in entrants]

    def alphabetical(self, entrants: Iterable[str]) -> list[ShownEntrant]:
        return sorted(self.of(entrants), key=lambda entrant: sort_key(entrant.display_name))


def _status(state: Tournament, entrant: str) -> EntrantStatus:
    entrance = state.entrants[state.entry_of(entrant)]
    if entrance.disqualified:
        return "disqualified"
    return "playing" if entrance.active else "withdrawn"


def staff_names(tournament: LoadedTournament) -> Names:
    entrants = {
        entrant: ShownEntrant(
            id=entrant,
            shown_id=entrant,
            name=tournament.players[entrant].name,
            display_name=tournament.name(entrant),
            group=tournament.group(entrant),
            division=entrance.division,
            status=_status(tournament.state, entrant),
        )
        for entrant, entrance in tournament.state.entrants.items()
    }
    return Names(entrants, tournament.group_names, frozenset(tournament.state.merges))


def public_names(tournament: LoadedTournament, as_files: bool = False) -> Names:
    """What anyone with the link may see. A group that may not be named is "Team 3"."""
    entrances = tournament.state.entrants
    display = display_of(tournament.club, tournament.id, staff_only=not (tournament.row.public or as_files))
    public = names_in_tournament(tournament.club, entrances, tournament.id, display)
    entrants = {
        entrant: ShownEntrant(
            id=entrant,
            shown_id=public[entrant].id,
            name=public[entrant].name,
            display_name=public[entrant].display_name,
            group=tournament.group(entrant) if public[entrant].shows_group else "",
            division=entrance.division,
            status=_status(tournament.state, entrant),
        )
        for entrant, entrance in entrances.items()
    }
    named = {entrance.group for entrant, entrance in entrances.items() if public[entrant].shows_group}
    groups = {number: name if number in named else f"Team {number}" for number, name in tournament.group_names.items()}
    unlisted = [
        each for each, entrance in entrances.items() if entrance.group in named and not public[each].shows_group
    ]
    return Names(entrants, groups, frozenset(tournament.state.merges), frozenset(unlisted))
