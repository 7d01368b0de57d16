"""Standings by group, from each group's best players."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct

from tournaments.rules import ranking
from tournaments.rules.qualifying import qualifying_standings
from tournaments.rules.ranking import Decider, Standing, TieBreak
from tournaments.rules.state import Division, Tournament

USUAL_TEAM_SIZE = 3
LARGEST_TEAM = 50


class Team(Struct, frozen=True):
    """`entrants` are the members who count, best first."""

    group: int
    entrants: tuple[str, ...]
    points: Fraction
    rank: int
    shared: bool
    decided_by: Decider | None


def team_standings(state: Tournament, size: int, division: Division = None) -> list[Team]:
    """Points and tie-breaks are sums over a group's best `size` players, in one division or in all."""
    tie_breaks: list[TieBreak] = [name for name in state.settings.tie_breaks if name != "head_to_head"]
    divisions = (division,) if division else state.divisions
    players = [row for each in divisions for row in qualifying_standings(state, each) if row.ranked]
    if state.setup.rules_version >= 3:  # so that the order of the divisions does not choose among level members
        order = {entrant: at for at, entrant in enumerate(state.entrants)}
        players.sort(key=lambda row: order[row.entrant])
    counted: defaultdict[int, list[Standing]] = defaultdict(list)
    for row in ranking.rank(players, [], tie_breaks):
        group = state.entrants[row.entrant].group
        if group is not None and len(counted[group]) < size:
            counted[group].append(row)

    teams = []
    for total in ranking.rank([_sum_of(group, rows) for group, rows in counted.items()], [], tie_breaks):
        group = int(total.entrant)
        members = tuple(row.entrant for row in counted[group])
        teams.append(Team(group, members, total.points, total.rank, total.shared, total.decided_by))
    return teams


def _sum_of(group: int, rows: list[Standing]) -> Standing:
    return Standing(
        str(group),
        points=Fraction(sum(row.points for row in rows)),
        share=Fraction(sum(row.share for row in rows)),
        opponents=Fraction(sum(row.opponents for row in rows)),
        score=sum(row.score for row in rows),
        games=sum(row.games for row in rows),
        byes=sum(row.byes for row in rows),
        spread=Fraction(sum(row.spread for row in rows)),
        wins=Fraction(sum(row.wins for row in rows)),
    )
