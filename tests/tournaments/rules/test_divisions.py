import pytest
from msgspec.structs import replace

from eventlog.refusals import BadValue, NotNow
from tests.support.cup import Cup, seats
from tournaments.rules import seating
from tournaments.rules.divisions import check_division_change, check_division_names, division_named


def rename(cup, *names):
    check_division_change(cup.state, names)
    cup.record(replace(cup.state.settings, divisions=names))
    return [entrance.division for entrance in cup.state.entrants.values()]


@pytest.mark.parametrize("pairing", ["swiss", "mix"])
def test_divisions_are_paired_and_ranked_apart_at_tables_numbered_straight_through(pairing):
    cup = Cup({"A": 16, "B": 5}, pairing=pairing)
    for _ in range(3):
        stage = cup.play()
        assert [(table.number, cup.state.division_of(table)) for table in stage.tables] == list(enumerate("AAAABB", 1))
    ranks = cup.ranks()
    assert (ranks[0][0], ranks[16]) == (1, (1, "17"))
    cup.prove()


def test_a_division_with_one_player_or_none_holds_nobody_up():
    cup = Cup({"A": 0, "B": 1, "C": 4})
    assert sorted(seats(cup.play())[0]) == [2, 3, 4, 5]
    assert seating.without_opponents(cup.state) == ["1"]


def test_a_small_division_waits_so_that_the_finals_are_played_together():
    cup = Cup({"A": 8, "B": 4}).qualify_in_order()
    semi_finals = cup.play(cut=8)
    assert (len(semi_finals.tables), semi_finals.byes) == (2, ("9", "10", "11", "12"))
    assert seats(cup.play({"12": 900})) == [[1, 2, 3, 4], [9, 10, 11, 12]]
    assert [entrant for rank, entrant in cup.ranks() if rank == 1] == ["1", "12"]
    cup.prove()


def test_no_move_mixes_divisions():
    cup = Cup({"A": 4, "B": 3})
    cup.draft()
    with pytest.raises(BadValue, match="mix divisions"):
        seating.move(cup.state, 1, [seating.Move("1", 2)], {}, str)


def test_an_entrant_changes_division_only_until_they_are_seated():
    cup = Cup({"A": 4, "B": 3})
    cup.draft()
    cup.edit("1", division="B")
    assert cup.state.draft is None
    cup.play()
    with pytest.raises(NotNow, match="division stays"):
        cup.edit("1", division="A")


def test_divisions_can_be_added_renamed_and_reordered_but_not_dropped_while_in_use():
    cup = Cup(2)
    assert rename(cup, "Opne", "Junior") == ["Opne", "Opne"]
    cup.edit("2", division="Junior")
    assert rename(cup, "Open", "Junior") == ["Open", "Junior"]
    assert rename(cup, "Junior", "Open", "Spare") == ["Open", "Junior"]
    assert rename(cup, "Junior", "Open") == ["Open", "Junior"]
    with pytest.raises(NotNow, match="Open has entrants"):
        rename(cup, "Junior")
    assert rename(cup) == [None, None]


def test_a_division_is_named_in_any_case():
    state = Cup({"Open": 0, "Under 12": 0}).state
    assert [division_named(state, typed) for typed in (" under  12", "", None)] == ["Under 12", "Open", "Open"]
    with pytest.raises(BadValue, match="has Open, Under 12"):
        division_named(state, "Senior")
    with pytest.raises(BadValue, match="name of its own"):
        check_division_names(["Open", "OPEN"])
