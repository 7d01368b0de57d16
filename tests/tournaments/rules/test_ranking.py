from fractions import Fraction

import pytest

from tournaments.rules import Result, game_points, standings


def game(**totals):
    return [Result(name, total, 1 + sum(other > total for other in totals.values())) for name, total in totals.items()]


def column(rows, name):
    return {row.entrant: getattr(row, name) for row in rows}


def order(rows):
    return [(row.rank, row.entrant, row.decided_by) for row in rows]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2, 3, 4], [6, 4, 2, 0]),
        ([1, 2, 3], [6, 3, 0]),
        ([1, 2], [6, 0]),
        ([1, 1, 3, 4], [5, 5, 2, 0]),
        ([1, 1, 3], [4.5, 4.5, 0]),
        ([1, 1, 1, 1], [3, 3, 3, 3]),
    ],
)
def test_points_are_six_times_the_fraction_of_opponents_placed_lower(places, points):
    assert list(game_points([Result(str(at), 100, place) for at, place in enumerate(places)]).values()) == points


def test_points_follow_the_place_even_when_a_leaver_has_the_higher_total():
    assert game_points([Result("a", 200, 2), Result("b", 50, 1)]) == {"a": 0, "b": 6}


def test_a_bye_is_six_points_and_a_share_of_one():
    (row,) = standings("a", [], byes=["a", "a"])
    assert (row.points, row.share, row.opponents, row.score, row.byes) == (12, 2, 0, 0, 2)


def test_a_missed_round_earns_nothing():
    row = standings("abc", [game(a=20, b=10)])[-1]
    assert (row.entrant, row.points, row.share, row.opponents, row.score) == ("c", 0, 0, 0, 0)


def test_share_sums_the_total_over_the_table_mean():
    rows = standings("abc", [game(a=200, b=100), game(a=50, b=100, c=150)])
    assert column(rows, "share") == {"a": Fraction(11, 6), "b": Fraction(5, 3), "c": Fraction(3, 2)}


@pytest.mark.parametrize("totals", [(0, 0), (10, -10), (5, -25)])
def test_share_is_one_where_the_mean_is_not_positive(totals):
    assert column(standings("ab", [game(a=totals[0], b=totals[1])]), "share") == {"a": 1, "b": 1}


def test_opponents_count_once_per_meeting_even_if_they_have_no_row():
    rows = standings("a", [game(a=1, b=2), game(a=1, b=2), game(a=2, c=1)], byes=["b"])
    assert column(rows, "opponents") == {"a": Fraction(18 + 18 + 0, 3)}


def test_the_director_orders_the_tie_breaks():
    games = [game(a=30, b=10), game(c=110, d=90)]
    assert order(standings("abcd", games))[:2] == [(1, "a", "share"), (2, "c", "share")]
    rows = standings("abcd", games, tie_breaks=["opponents", "score", "share"])
    assert order(rows)[:2] == [(1, "c", "score"), (2, "a", "score")]


def test_no_tie_break_is_named_when_points_decide():
    assert order(standings("ab", [game(a=10, b=20)])) == [(1, "b", None), (2, "a", None)]


def test_a_row_names_the_last_tie_break_that_it_needed():
    rows = standings("ace", [game(a=90, b=10), game(c=60, d=40), game(e=30, f=20)])
    assert order(rows) == [(1, "a", "share"), (2, "c", "score"), (3, "e", "score")]


def test_players_level_on_everything_share_a_rank():
    rows = standings("cabd", [game(a=20, b=10), game(c=20, d=10)])
    assert order(rows) == [(1, "c", None), (1, "a", None), (3, "b", None), (3, "d", None)]
    assert all(row.shared for row in rows)


def test_shares_are_compared_exactly():
    # 0.1 + 0.2 and 0.3 + 0 differ as floats.
    games = [game(a=10, x=190), game(a=20, x=180), game(b=30, x=170), game(b=0, x=200)]
    assert column(standings("ab", games, tie_breaks=["share"]), "rank") == {"a": 1, "b": 1}


@pytest.mark.parametrize("tie_breaks", [["rank"], ["share", "share"]])
def test_an_unknown_or_repeated_tie_break_is_refused(tie_breaks):
    with pytest.raises(ValueError, match="tie-breaks are"):
        standings("a", [], tie_breaks=tie_breaks)


@pytest.mark.parametrize("names", ["a", "aa"])
def test_a_game_needs_two_different_players(names):
    with pytest.raises(ValueError, match="at least 2 players"):
        game_points([Result(name, 10, 1) for name in names])


def test_spread_sums_the_total_less_the_opponents_mean():
    rows = standings("abc", [game(a=200, b=100), game(a=50, b=100, c=151)], byes=["c"])
    assert column(rows, "spread") == {"a": 100 - Fraction(151, 2), "b": -100 - Fraction(1, 2), "c": 76}


def test_wins_count_first_places_and_byes_and_a_shared_first_in_part():
    rows = standings("abc", [game(a=9, b=5, c=1), game(a=9, b=9, c=1)], byes=["c"])
    assert column(rows, "wins") == {"a": Fraction(3, 2), "b": Fraction(1, 2), "c": 1}


def test_head_to_head_counts_only_meetings_among_those_still_level():
    games = [game(b=2, a=1), game(a=90, x=1), game(y=90, b=1), game(y=2, x=1)]
    assert order(standings("aby", games, tie_breaks=["head_to_head", "score"])) == [
        (1, "y", None),
        (2, "b", "head_to_head"),
        (3, "a", "head_to_head"),
    ]


def test_a_circle_of_wins_passes_to_the_next_tie_break():
    games = [game(a=30, b=1), game(b=20, c=1), game(c=10, a=1)]
    rows = standings("cba", games, tie_breaks=["head_to_head", "score"])
    assert order(rows) == [(1, "a", "score"), (2, "b", "score"), (3, "c", "score")]
