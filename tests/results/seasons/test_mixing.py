"""`mix` goes by the other weeks of a season."""

from collections import Counter
from itertools import combinations

import pytest

from results.seasons.selectors.weeks import meetings_in_other_weeks
from tests.support.ratings import RatedClub
from tournaments.rules.pairing import pair
from tournaments.rules.rounds import Entrant, clashes, meetings
from tournaments.selectors.loading import find


def play_season(entrants, weeks, rounds, remember):
    met = Counter()
    evenings = []
    for week in range(weeks):
        played = []
        for _ in range(rounds):
            options = {"method": "mix", "table_size": 4, "rounds": rounds, "seed": week}
            played.append(pair(entrants, played, met_elsewhere=met if remember else None, **options))
        met += meetings(played)
        evenings.append(played)
    return met, evenings


@pytest.mark.parametrize("players", [16, 32])
def test_people_meet_those_whom_they_have_met_least(players):
    entrants = [Entrant(f"{number:02}") for number in range(players)]
    with_history, evenings = play_season(entrants, weeks=3, rounds=3, remember=True)
    without, _ = play_season(entrants, weeks=3, rounds=3, remember=False)
    assert len(with_history) > len(without)
    assert sum(count**2 for count in with_history.values()) < 0.9 * sum(count**2 for count in without.values())
    assert all(max(meetings(played).values()) == 1 for played in evenings)


def test_a_family_still_sits_apart():
    entrants = [Entrant(f"{number:02}", "Lees" if number < 3 else None) for number in range(16)]
    _, evenings = play_season(entrants, weeks=3, rounds=3, remember=True)
    assert not any(clashes(played, entrants, []).same_group for evening in evenings for played in evening)


def test_a_seasons_weeks_make_a_round_robin(club):
    office = RatedClub(club)
    names = ("Ann", "Bob", "Cy", "Di")
    cups = [office.cup(*names, pairing="mix", table_size=2, rounds=1) for _ in range(3)]
    office.post("/seasons", name="Winter", tournaments=[cup.id for cup in cups])
    met = []
    for cup in cups:
        for _ in range(4):
            assert not {tuple(sorted(table["entrants"])) for table in cup.do("rounds")["tables"]} & set(met)
        for table in cup.next_round():
            cup.paper(1, table, 40, 30)
            met.append(tuple(sorted(table["entrants"])))
    assert sorted(met) == list(combinations(sorted(cups[0].entrants), 2))


def test_a_walkover_is_no_meeting(club):
    office = RatedClub(club)
    first, second = (office.cup("Ann", "Bob", "Cy", "Di", pairing="mix", table_size=2) for _ in range(2))
    office.post("/seasons", name="Winter", tournaments=[first.id, second.id])
    played, walkover = first.next_round()
    first.paper(1, played, 40, 30)
    came, absent = walkover["entrants"]
    scores = [{"entrant": came, "total": 0}, {"entrant": absent, "total": 0, "forfeited": True}]
    first.do(f"rounds/1/tables/{walkover['number']}/results", scores=scores)
    assert meetings_in_other_weeks(find(office.id, second.id)) == {tuple(sorted(played["entrants"])): 1}
