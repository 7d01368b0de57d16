import pytest
from msgspec.structs import replace

from eventlog.refusals import Refusal
from games.rules.proof import Disproved
from tests.support.cup import Cup, seats
from tournaments.rules import drafting, ties
from tournaments.rules import events as e
from tournaments.rules.knockout import title_of


def code_of(step, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        step(*arguments, **options)
    return refused.value.code


def test_a_cut_to_16_deals_the_seeds_there_and_back_and_halves_the_field_to_a_final():
    cup = Cup(24).qualify_in_order()
    points = cup.row("1").points
    rounds = [cup.play(cut=16), cup.play(), cup.play()]
    assert [seats(stage) for stage in rounds] == [
        [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]],
        [[1, 4, 5, 8], [2, 3, 6, 7]],
        [[1, 2, 3, 4]],
    ]
    assert [title_of(cup.state, stage) for stage in rounds] == ["Quarter-finals", "Semi-finals", "Final"]
    assert cup.ranks() == [(number, str(number)) for number in range(1, 25)]
    assert cup.row("1").points == points
    assert code_of(cup.draft) == "all_rounds_played"
    cup.prove()


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("cut", [5, 6, 8, 12, 13, 16, 20, 32])
def test_whatever_the_cut_the_top_two_meet_only_in_the_final(size, cut):
    for advance in range(1, size):
        cup = Cup(36, size).qualify_in_order()
        stage = cup.play(cut=cut, advance=advance)
        while not stage.final:
            assert not any({1, 2} <= set(table) for table in seats(stage))
            stage = cup.play()
        assert seats(stage)[0][:2] == [1, 2]


def test_at_size_two_the_top_seeds_have_byes_that_earn_nothing():
    cup = Cup(12, 2).qualify_in_order()
    points = cup.row("1").points
    first = cup.play(cut=12)
    assert first.byes == ("1", "2", "3", "4")
    assert seats(first) == [[5, 12], [6, 11], [7, 10], [8, 9]]
    assert seats(cup.play()) == [[1, 8], [2, 7], [3, 6], [4, 5]]
    assert cup.row("1").points == points


def test_those_who_go_out_are_ranked_by_round_then_place_then_standings():
    cup = Cup(12).qualify_in_order()
    cup.play({"8": 900, "5": 800, "4": 700}, cut=8)  # 8, 5, 4, 1 and 2, 3, 6, 7
    cup.play({"8": 900})
    assert [entrant for _, entrant in cup.ranks()] == ["8", "2", "3", "5", "4", "6", "1", "7", "9", "10", "11", "12"]


def test_the_place_of_someone_who_leaves_goes_to_the_next_at_their_table():
    cup = Cup(8).qualify_in_order()
    cup.play(cut=8)
    cup.withdraw("1")
    assert seats(cup.draft()) == [[2, 3, 4, 5]]


def test_the_last_one_left_has_won():
    cup = Cup(4, 2).qualify_in_order()
    cup.play(cut=4)
    cup.withdraw("1", "4")
    assert code_of(cup.draft) == "too_few_entrants"
    assert cup.ranks()[0] == (1, "2")


def test_a_tie_at_the_cut_is_shown_and_stops_the_release_until_it_is_decided():
    cup = Cup(12).qualify_in_order()
    cup.record(e.EntrantPointsAdjusted("9", 1, "Level with 8"), e.EntrantPointsAdjusted("10", 2, "Level with 8"))
    [tie] = ties.ties_in(cup.state, cup.draft(cut=8))
    assert (tie.entrants, tie.places) == (("8", "9", "10"), 1)
    assert code_of(cup.release) == "tie_undecided"
    cup.decide("10")
    assert "10" in cup.state.draft.seated
    assert cup.ranks()[7:10] == [(8, "10"), (9, "8"), (9, "9")]
    assert cup.row("10").decided_by == "director"
    cup.decide("9", "8")
    cup.decide("9")
    assert cup.ranks()[7:10] == [(8, "9"), (9, "8"), (10, "10")]
    cup.release()
    cup.prove()


def test_a_decision_does_not_outlive_its_round():
    cup = Cup(2, 2)
    level = {"1": 100, "2": 100}
    cup.play(level)
    cup.decide("2")
    assert cup.ranks() == [(1, "2"), (2, "1")]
    cup.play(level)
    assert cup.ranks() == [(1, "1"), (1, "2")]


def test_a_tie_across_the_line_at_a_knockout_table_is_the_directors_too():
    cup = Cup(8).qualify_in_order()
    cup.play({"4": 300, "5": 300, "8": 100}, cut=8)
    [tie] = ties.ties_in(cup.state, cup.draft())
    assert (tie.table, tie.entrants, tie.places) == (1, ("4", "5"), 1)
    cup.decide("5")
    assert seats(cup.state.draft) == [[1, 2, 3, 5]]


def test_at_a_knockout_table_with_no_result_the_director_says_who_goes_on():
    cup = Cup(4, 2).qualify_in_order()
    cup.draft(cut=4)
    cup.release()
    assert [tie.entrants for tie in ties.ties_in(cup.state, cup.draft())] == [("1", "4"), ("2", "3")]
    cup.decide("4")
    cup.decide("2")
    cup.release()
    assert seats(cup.state.current) == [[2, 4]]


def test_only_part_of_a_level_set_can_be_put_ahead():
    cup = Cup(4).qualify_in_order()
    assert code_of(cup.decide, "2") == "not_level"
    cup.record(e.EntrantPointsAdjusted("2", 1, "Level with 1"))
    assert code_of(cup.decide, "1", "2") == "not_level"


def test_a_level_final_shares_the_title_unless_the_director_decides():
    cup = Cup(8).qualify_in_order()
    cup.play({"1": 600, "2": 600}, final=True)
    assert cup.ranks()[:3] == [(1, "1"), (1, "2"), (3, "3")]
    assert (cup.row("1").shared, cup.row("1").decided_by) == (True, None)
    assert [tie.entrants for tie in ties.shared_titles(cup.state)] == [("1", "2")]
    cup.decide("2")
    assert cup.ranks()[:3] == [(1, "2"), (2, "1"), (3, "3")]
    assert [cup.row(each).decided_by for each in "213"] == ["director", "director", "final"]


def test_under_the_first_rules_the_standings_part_a_level_final():
    cup = Cup(8, rules_version=1).qualify_in_order()
    cup.play({"1": 600, "2": 600}, final=True)
    assert cup.ranks()[:3] == [(1, "1"), (2, "2"), (3, "3")]


@pytest.mark.parametrize(
    "asked", [{"cut": 9}, {"cut": 8, "final": True}, {"advance": 1}, {"cut": 8, "advance": 3}], ids=str
)
def test_an_impossible_cut_is_refused(asked):
    assert code_of(Cup(8, 3).qualify_in_order().draft, **asked) == "bad_cut"


def test_a_cut_is_made_once():
    cup = Cup(16).qualify_in_order()
    cup.play(cut=16)
    assert code_of(cup.draft, cut=8) == "cut_made"
    assert code_of(cup.draft, final=True) == "cut_made"


def test_verify_refuses_a_knockout_round_that_the_results_do_not_give():
    cup = Cup(8).qualify_in_order()
    honest = drafting.draft(cup.state, drafting.NextRound(final=True))
    cup.record(replace(honest, tables=(e.Seating(1, ("1", "2", "3", "8")),)))
    with pytest.raises(Disproved):
        cup.prove()
