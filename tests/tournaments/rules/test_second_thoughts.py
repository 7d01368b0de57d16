"""Corrections after a draw, and ties that are decided again."""

import pytest

from eventlog.refusals import NotNow
from tests.support.cup import Cup, seats
from tournaments.rules import events as e
from tournaments.rules.staleness import rounds_drawn_too_early
from tournaments.rules.ties import is_in_force

TOTALS = {"1": 400, "2": 300, "3": 200, "4": 100}


def one_table_of_four(**settings):
    cup = Cup(4, table_size=2, **settings)
    cup.seat("1234").score(TOTALS)
    return cup


def test_a_top_seed_who_is_corrected_to_third_does_not_keep_the_bye():
    cup = one_table_of_four()
    assert cup.draft(cut=3).byes == ("1",)
    cup.score(TOTALS | {"1": 150})
    with pytest.raises(NotNow, match=r"drawn from have changed\. Pair again\."):
        cup.release()
    assert cup.draft(cut=3).byes == ("2",)
    cup.release()


def test_seats_changed_by_hand_do_not_hide_a_correction():
    cup = one_table_of_four()
    cup.draft(cut=3)
    cup.record(e.EntrantsMoved(2, ("2",), (e.Seating(1, ("3", "2")),), ("1",)))
    cup.score(TOTALS | {"1": 150})
    with pytest.raises(NotNow, match="drawn from have changed"):
        cup.release()


@pytest.mark.parametrize(
    ("pairing", "total", "is_refused"), [("swiss", 50, True), ("swiss", 410, False), ("mix", 50, False)]
)
def test_an_ordinary_draft_is_stale_only_if_what_it_was_paired_by_has_changed(pairing, total, is_refused):
    cup = one_table_of_four(pairing=pairing)
    cup.draft()
    cup.score(TOTALS | {"1": total})
    if is_refused:
        with pytest.raises(NotNow, match="drawn from have changed"):
            cup.release()
    else:
        cup.release()


def test_a_late_correction_shows_on_each_round_that_it_would_have_changed_until_it_is_undone():
    cup = one_table_of_four(pairing="mix")
    cup.seat("1234").score(dict.fromkeys("1234", 100))
    cup.play(cut=3)
    cup.play()
    cup.withdraw("4")
    assert rounds_drawn_too_early(cup.state) == set()
    cup.score(TOTALS | {"1": 410}, number=1)
    assert rounds_drawn_too_early(cup.state) == set()
    cup.score(TOTALS | {"1": 150}, number=1)
    assert rounds_drawn_too_early(cup.state) == {3, 4}
    cup.score(TOTALS, number=1)
    assert rounds_drawn_too_early(cup.state) == set()


def test_a_late_correction_shows_on_later_swiss_rounds_alone():
    cup = one_table_of_four()
    cup.play()
    cup.play()
    cup.score({"1": 1, "2": 2, "3": 3, "4": 4}, number=2)
    assert rounds_drawn_too_early(cup.state) == {3}


def three_level_for_one_place():
    cup = Cup(4, table_size=2)
    cup.seat("1234").score({"1": 400, "2": 100, "3": 100, "4": 100})
    cup.draft(final=True)
    cup.decide("2")
    return cup


@pytest.mark.parametrize("among", [(), ("2", "3", "4")])
def test_a_tie_of_three_that_is_decided_again_forgets_the_first_decision(among):
    cup = three_level_for_one_place()
    cup.decide("3", among=among)
    assert seats(cup.state.draft) == [[1, 3]]
    assert cup.ranks() == [(1, "1"), (2, "3"), (3, "2"), (3, "4")]
    assert [is_in_force(cup.state, at) for at in (0, 1)] == [False, True]
    cup.prove()


def test_those_whom_a_decision_leaves_level_can_be_parted_too():
    cup = three_level_for_one_place()
    cup.decide("4", among=("3", "4"))
    assert cup.order() == "1243"
    assert [is_in_force(cup.state, at) for at in (0, 1)] == [True, True]
    cup.prove()


def test_a_decision_no_longer_applies_once_a_correction_parts_them():
    cup = three_level_for_one_place()
    cup.score(TOTALS)
    assert not is_in_force(cup.state, 0)
