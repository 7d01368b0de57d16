from collections import Counter

import pytest

from benchmarks.pairing import RESULTS, play
from tournaments.rules import Entrant, Round, pair, table_sizes
from tournaments.rules.dice import Dice

both_methods = pytest.mark.parametrize("method", ["swiss", "mix"])


def draft(entrants, earlier=(), method="swiss", table_size=2, rounds=1, seed=0):
    return pair(entrants, earlier, method=method, table_size=table_size, rounds=rounds, seed=seed)


def scoring(**points):
    return [Entrant(name, points=value) for name, value in points.items()]


def round_of(*tables, byes=""):
    return Round(tuple(tuple(table) for table in tables), tuple(byes))


def company(paired):
    return ["".join(sorted(table)) for table in paired.tables]


def test_swiss_seats_like_with_like_and_the_leaders_at_table_one():
    entrants = scoring(a=0, b=12, c=2, d=10, e=4, f=8, g=2, h=10)
    assert company(draft(entrants, table_size=4)) == ["bdfh", "aceg"]


def test_avoiding_a_repeat_comes_before_like_with_like():
    assert company(draft(scoring(a=12, b=10, c=2, d=0), [round_of("ab", "cd")])) == ["ac", "bd"]


def test_keeping_a_group_apart_comes_before_like_with_like():
    entrants = [Entrant("a", "Lee", 12), Entrant("b", "Lee", 10), *scoring(c=2, d=0)]
    assert company(draft(entrants)) == ["ac", "bd"]


@both_methods
def test_avoiding_a_repeat_comes_before_keeping_a_group_apart(method):
    entrants = [Entrant("a", "Lee"), Entrant("b", "Lee"), Entrant("c"), Entrant("d")]
    earlier = [round_of("ac", "bd"), round_of("ad", "bc")]
    assert sorted(company(draft(entrants, earlier, method))) == ["ab", "cd"]


@pytest.mark.parametrize("results", RESULTS)
@pytest.mark.parametrize(("players", "most"), [(24, 4), (32, 0)])
def test_five_swiss_rounds_keep_repeats_down_whatever_the_results(players, most, results):
    assert play(players, 5, "swiss", results=results).repeats <= most


def test_the_swiss_bye_goes_to_the_lowest_player_who_has_had_none():
    assert draft(scoring(a=12, b=6, c=0), [round_of("ab", byes="c")]).byes == ("b",)


def test_missing_a_round_does_not_earn_the_bye():
    assert draft(scoring(a=6, b=6, c=3, d=2, e=0), [round_of("ac", "bd")]).byes == ("d",)


@both_methods
def test_nobody_has_a_second_bye_before_everybody_has_had_one(method):
    byes = [paired.byes for paired in play(5, 10, method, table_size=2).rounds]
    assert len(set(byes[:5])) == len(set(byes[5:])) == 5


def test_small_tables_are_shared_out():
    rounds = play(41, 4, "mix").rounds
    small = Counter(name for paired in rounds for table in paired.tables if len(table) == 3 for name in table)
    assert set(small.values()) == {1}


@both_methods
def test_one_table_gives_each_player_every_seat_in_turn(method):
    tables = [paired.tables[0] for paired in play(4, 4, method).rounds]
    assert all(len(set(holders)) == 4 for holders in zip(*tables, strict=True))


@both_methods
def test_the_same_input_gives_the_same_draft_in_any_order_and_another_seed_another(method):
    entrants = [Entrant(f"p{number}") for number in range(18)]
    first = draft(entrants, (), method, 4, rounds=5)
    assert draft(entrants[::-1], (), method, 4, rounds=5) == first
    assert sorted(company(draft(entrants, (), method, 4, rounds=5, seed=1))) != sorted(company(first))


@both_methods
@pytest.mark.parametrize("table_size", [2, 3, 4])
@pytest.mark.parametrize("pool", [2, 3, 5, 7, 10, 18, 70])
def test_everyone_active_is_seated_once_however_people_come_and_go(method, table_size, pool):
    dice, earlier = Dice(pool * table_size), []
    for _ in range(4):
        active = dice.sample(range(pool), max(2, pool - dice.below(4)))
        entrants = [Entrant(f"p{number}", f"g{number // 3}", dice.below(12)) for number in active]
        paired = draft(entrants, earlier, method, table_size, rounds=3)
        seated = [name for table in paired.tables for name in table]
        assert sorted([*seated, *paired.byes]) == sorted(entrant.id for entrant in entrants)
        assert sorted(map(len, paired.tables), reverse=True) == table_sizes(len(active), table_size)
        # Sometimes a no-show is taken off the first table.
        earlier.append(Round((paired.tables[0][dice.below(2) :], *paired.tables[1:]), paired.byes))


def test_an_entrant_listed_twice_is_refused():
    with pytest.raises(ValueError, match="twice"):
        draft(map(Entrant, "aab"))


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match="swiss or mix"):
        draft(map(Entrant, "ab"), method="knockout")
