import pytest

from eventlog.refusals import NotNow
from tests.support.cup import Cup, seats
from tournaments.rules import Entrant, clashes, entries, pair


@pytest.mark.parametrize("pairing", ["swiss", "mix"])
@pytest.mark.parametrize(("players", "size"), [(6, 2), (8, 4), (16, 4), (40, 3)])
def test_fixed_tables_and_pairs_apart_hold_in_every_round(pairing, players, size):
    cup = Cup(players, size, pairing)
    cup.edit("1", fixed_table=2, apart=("3",))
    cup.edit("2", fixed_table=30)
    for _ in range(5):
        stage = cup.play()
        where = {entrant: table.number for table in stage.tables for entrant in table.entrants}
        assert (where["1"], where["2"]) == (2, 30)
        assert where["3"] != where["1"]
        assert len({table.number for table in stage.tables}) == len(stage.tables)


def test_a_fixed_table_spoils_no_schedule():
    cup = Cup(16, pairing="mix")
    cup.edit("1", fixed_table=4)
    rounds = [cup.play().pairing for _ in range(5)]
    assert clashes(rounds[-1], [], rounds[:-1]).repeats == ()


def test_a_final_comes_to_the_player_who_cannot_move():
    cup = Cup(8).qualify_in_order()
    cup.edit("3", fixed_table=2)
    final = cup.draft(final=True)
    assert (final.tables[0].number, seats(final)) == (2, [[1, 2, 3, 4]])


def test_a_table_is_kept_for_one_player():
    cup = Cup(4)
    cup.edit("1", fixed_table=1)
    with pytest.raises(NotNow, match="already kept for 1"):
        cup.edit("2", fixed_table=1)


def test_each_of_a_pair_lists_the_other_until_one_is_removed():
    cup = Cup(3)
    cup.edit("1", apart=("2", "3"))
    cup.edit("2", apart=())
    assert [cup.state.entrants[each].apart for each in "123"] == [{"3"}, set(), {"1"}]
    cup.record(entries.remove(cup.state, "3", str))
    assert cup.state.entrants["1"].apart == set()


def seeded(players, size, method="swiss", groups=None):
    entrants = [Entrant(str(number), (groups or {}).get(number)) for number in range(1, players + 1)]
    return pair(entrants, [], method=method, table_size=size, rounds=3, seeding=[each.id for each in entrants])


@pytest.mark.parametrize("method", ["swiss", "mix"])
def test_a_seeded_first_round_takes_one_player_from_each_part_of_the_order(method):
    assert seeded(7, 2, method).tables == (("1", "4"), ("2", "5"), ("3", "6"))
    assert seeded(7, 2, method).byes == ("7",)
    assert seeded(10, 4, method).tables == (("1", "4", "7", "10"), ("2", "5", "8"), ("3", "6", "9"))


def test_seeding_gives_way_to_groups_within_each_half():
    tables = seeded(4, 2, groups={1: "Lee", 3: "Lee"}).tables
    assert {frozenset(table) for table in tables} == {frozenset("14"), frozenset("23")}
