"""Why an open case is not one for this referee to judge."""

from collections.abc import Callable
from functools import cache, cached_property

from clubs.directors import has_one_referee
from clubs.interests import Interests
from clubs.names import player_names
from clubs.sentences import listing
from games.models import GameRow
from games.selectors.loading import load
from referee.selectors.cases import ListedCase
from referee.selectors.own_rulings import authors_of_contested, recent_dockets
from tournaments.selectors.loading import LoadedTournament, find


def players_of_interest(
    interests: Interests, row: GameRow, find_tournament: Callable[[int, str], LoadedTournament] = find
) -> list[str]:
    """Those of a game's players in whom the person has an interest. A group may be that of their entry."""
    covered = interests.among(row.players)
    if row.tournament and interests.has_groups:
        tournament = find_tournament(row.club_id, row.tournament)
        entrants = tournament.state.entrants
        groups = {player: entrants[player].group or 0 for player in row.players if player in entrants}
        names = tournament.group_names
        covered |= {player for player, group in groups.items() if interests.has_group(names.get(group, ""))}
    return [player for player in row.players if player in covered]


class Conflicts:
    def __init__(self, club: int, person: str) -> None:
        self._club = club
        self.person = person
        self._find_tournament = cache(find)

    @cached_property
    def _interests(self) -> Interests:
        return Interests(self._club, self.person)

    @cached_property
    def is_alone(self) -> bool:
        return has_one_referee(self._club)

    def _players(self, row: GameRow) -> list[str]:
        return players_of_interest(self._interests, row, self._find_tournament)

    def _is_against_them(self, case: ListedCase, row: GameRow) -> bool:
        if case.kind not in ("appeal", "protest"):
            return False
        dockets = recent_dockets(load(row).game)
        return case.id in dockets and self.person in authors_of_contested(dockets, case.id)

    def is_own(self, case: ListedCase, row: GameRow) -> bool:
        return bool(self._players(row)) or self._is_against_them(case, row)

    def has_referred(self, case: ListedCase) -> bool:
        return any(each.id == self.person for each in case.referred_by)

    def reasons(self, case: ListedCase, row: GameRow) -> list[str]:
        found = []
        if players := self._players(row):
            names = player_names(players)
            found.append(f"You have an interest in {listing(names[player] for player in players)}.")
        if self._is_against_them(case, row):
            found.append(f"This {case.kind} is against your own decision.")
        if case.claimed_by and case.claimed_by.id != self.person:
            found.append(f"{case.claimed_by.name} has claimed this case.")
        return found

    def first_of(self, queue: list[tuple[ListedCase, GameRow]]) -> ListedCase | None:
        """The oldest that they may rule on, with their own claims first, and then those that another has referred.

        Failing that, one that they have yet to refer.
        """

        def order(case: ListedCase, row: GameRow) -> tuple[bool, bool, bool, bool]:
            is_theirs = case.claimed_by is not None and case.claimed_by.id == self.person
            is_with_others = not is_theirs and (case.claimed_by is not None or self.has_referred(case))
            return is_with_others, self.is_own(case, row), not is_theirs, not case.referred_by

        self._interests.among(player for _, row in queue for player in row.players)  # reads their groups at once
        return min(queue, key=lambda waiting: order(*waiting))[0] if queue else None
