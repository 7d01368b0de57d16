from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventlog.refusals import BadValue
from results.seasons.rules.points import Finish, Terms, check_terms
from results.seasons.rules.table import Countback, season_table


def evening(order):
    """The players from first to last. "Sue=Bob" share a place."""
    finishes = []
    for level in order.split():
        place = len(finishes) + 1
        finishes += [Finish(player, place, Fraction(0)) for player in level.split("=")]
    return finishes


def table(*evenings, **terms):
    return season_table({f"week {n}": evening(order) for n, order in enumerate(evenings, 1)}, Terms(**terms))


def ranks(rows):
    return [(row.rank, row.player, row.points) for row in rows]


def test_places_earn_their_points_and_add_up():
    assert ranks(table("Sue Bob Ann", "Ann Sue")) == [(1, "Sue", 18), (2, "Ann", 16), (3, "Bob", 8)]


def test_the_last_figure_goes_to_every_lower_place():
    assert [row.points for row in table("Sue Bob Ann Tom", place_points=(5, 1))] == [5, 1, 1, 1]


def test_a_shared_place_shares_the_points_of_the_places_that_it_covers():
    rows = table("Sue Bob=Ann=Tom Eve")
    assert [row.points for row in rows] == [10, *[Fraction(8 + 6 + 5, 3)] * 3, 4]


def test_each_division_has_a_winner_of_its_own():
    finishes = [Finish("Sue", 1, Fraction(6), "A"), Finish("Bob", 1, Fraction(6), "B")]
    assert ranks(season_table({"open": finishes}, Terms())) == [(1, "Sue", 10), (1, "Bob", 10)]


def test_game_points_can_count_in_place_of_places():
    finishes = [Finish("Sue", 1, Fraction(15, 2)), Finish("Bob", 2, Fraction(12))]  # Sue won the final
    rows = season_table({"open": finishes}, Terms(scoring="game_points"))
    assert ranks(rows) == [(1, "Bob", 12), (2, "Sue", Fraction(15, 2))]


def test_only_the_best_evenings_count_and_the_others_are_marked():
    sue, bob = table("Bob Sue", "Sue Bob", "Sue Bob", best=2)
    assert (sue.points, [result.counted for result in sue.results]) == (20, [False, True, True])
    assert (bob.points, [result.counted for result in bob.results]) == (18, [True, True, False])


def test_a_tie_goes_to_more_first_places_and_both_rows_say_so():
    sue, bob = table("Sue Bob Ann", "Tom Bob Sue")[:2]
    assert ranks([sue, bob]) == [(1, "Sue", 16), (2, "Bob", 16)]
    assert sue.countbacks == (Countback("Bob", place=1, times=1, rival_times=0),)
    assert bob.countbacks == (Countback("Sue", place=1, times=0, rival_times=1),)


def test_an_evening_that_is_not_counted_still_parts_a_tie():
    bob, sue = table("Sue Bob", "Bob", best=1)
    assert (bob.player, bob.countbacks) == ("Bob", (Countback("Sue", place=2, times=1, rival_times=0),))
    assert sue.rank == 2


def test_the_same_places_share_a_rank():
    rows = table("Sue Bob Ann", "Bob Sue Ann")
    assert [(row.rank, row.shared, row.countbacks) for row in rows] == [(1, True, ()), (1, True, ()), (3, False, ())]


def test_a_lower_place_cannot_be_worth_more():
    with pytest.raises(BadValue):
        check_terms(Terms(place_points=(1, 2, 3)))


@given(
    st.lists(st.lists(st.sampled_from("ABCDE"), unique=True).map(" ".join), max_size=6),
    st.none() | st.integers(1, 4),
)
def test_the_order_of_evenings_changes_nothing_and_every_tie_is_explained(evenings, best):
    rows = table(*evenings, best=best)
    assert sorted(ranks(rows)) == sorted(ranks(table(*reversed(evenings), best=best)))
    for above, below in pairwise(rows):
        assert above.points >= below.points
        if above.points == below.points and above.rank != below.rank:
            assert above.countbacks[-1].times > above.countbacks[-1].rival_times
            assert below.countbacks[0].times < below.countbacks[0].rival_times
