import pytest

from tournaments.rules import TooFewEntrants, table_sizes


@pytest.mark.parametrize(
    ("players", "size", "tables"),
    [(16, 4, [4, 4, 4, 4]), (15, 4, [4, 4, 4, 3]), (13, 4, [4, 3, 3, 3]), (6, 4, [3, 3]), (7, 3, [3, 2, 2])],
)
def test_leftovers_make_some_tables_one_smaller(players, size, tables):
    assert table_sizes(players, size) == tables


@pytest.mark.parametrize(("players", "tables"), [(5, [3, 2]), (2, [2])])
def test_otherwise_tables_are_as_few_and_as_even_as_possible(players, tables):
    assert table_sizes(players, 4) == tables


def test_an_odd_player_is_left_over_at_size_two():
    assert table_sizes(7, 2) == [2, 2, 2]


@pytest.mark.parametrize("players", [0, 1])
def test_a_round_needs_two_players(players):
    with pytest.raises(TooFewEntrants):
        table_sizes(players, 2)


@pytest.mark.parametrize("size", [1, 5])
def test_a_table_seats_two_to_four(size):
    with pytest.raises(ValueError, match="2, 3 or 4"):
        table_sizes(10, size)
