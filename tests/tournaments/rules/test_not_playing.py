import pytest

from eventlog.refusals import BadValue, NotNow
from tests.support.cup import Cup, seats
from tournaments.rules import discipline, entries, seating
from tournaments.rules import events as e
from tournaments.rules.attendance import who_came, who_played
from tournaments.rules.placings import places, standings_after
from tournaments.rules.ranking import EVERY_TIE_BREAK
from tournaments.rules.steps import next_steps
from tournaments.rules.teams import team_standings


def finish(entrant, total, forfeited=False, called=False):
    return e.Finish(entrant, total, 0, 2 if forfeited else 1, forfeited, called)


@pytest.mark.parametrize(
    ("scores", "came", "played"),
    [
        ([finish("a", 40), finish("b", 0)], "ab", "ab"),
        ([finish("a", 0), finish("b", 0, forfeited=True)], "a", ""),
        ([finish("a", 50), finish("b", -20, forfeited=True)], "a", ""),
        ([finish("a", 0), finish("b", 30, forfeited=True)], "ab", "ab"),
        ([finish("a", 40), finish("b", 0, forfeited=True, called=True)], "ab", "ab"),
        ([finish("a", 40), finish("b", 10), finish("c", 0, forfeited=True)], "ab", "ab"),
        ([finish("a", 0), finish("b", 0)], "", ""),
        ([finish("a", 0), finish("b", 0), finish("c", 0, forfeited=True)], "", ""),
        ([finish("a", 0, called=True), finish("b", 0)], "ab", "ab"),
    ],
)
def test_who_came_and_who_played(scores, came, played):
    assert "".join(each.entrant for each in who_came(scores)) == came
    assert "".join(each.entrant for each in who_played(scores)) == played


@pytest.mark.parametrize("tie_break", EVERY_TIE_BREAK)
def test_a_no_show_is_below_someone_who_played_and_lost_whatever_the_tie_break(tie_break):
    cup = Cup(4, table_size=2, tie_breaks=(tie_break,))
    cup.seat("12", "34").score({"1": 300, "2": 100, "3": 110, "4": 100})
    cup.seat("14", "32").score({"1": 300, "4": 0, "3": 0}, absent="2")
    assert cup.order()[2:] == "42"
    assert (cup.row("2").decided_by, cup.row("2").no_shows, cup.row("2").games) == ("no_shows", 1, 1)


def test_a_walkover_is_worth_a_bye_whatever_total_is_typed_for_it():
    cup = Cup(5, table_size=2)
    cup.seat("12", "34", byes="5").score({"1": 101, "2": 100, "3": 400}, absent="4")
    walkover, bye = cup.row("3"), cup.row("5")
    assert (walkover.points, walkover.share, walkover.score) == (bye.points, bye.share, bye.score) == (6, 1, 0)
    assert cup.order() == "1352"
    cup.close()
    assert cup.order() == "12"


def test_at_a_table_of_four_the_others_beat_the_no_shows_who_get_nothing():
    cup = Cup(4)
    cup.seat("1234").score({"1": 300, "2": 100}, absent="34")
    assert [cup.row(each).points for each in "1234"] == [6, 4, 0, 0]
    assert [cup.row(each).share for each in "1234"] == [1.5, 0.5, 0, 0]
    assert cup.order() == "12"


def test_a_game_that_ended_before_any_play_gives_nothing():
    cup = Cup(4, table_size=2)
    cup.seat("12", "34").score({"3": 0, "4": 0})
    assert [cup.row(each).points for each in "1234"] == [6, 0, 0, 0]
    assert cup.order() == "12"


def test_a_bye_alone_earns_nothing_once_its_holder_has_gone():
    cup = Cup(3, table_size=2)
    cup.edit("3", group=1)
    cup.seat("12", byes="3").score()
    assert (cup.row("3").ranked, cup.row("3").points) == (True, 6)
    assert [row.entrant for row in places(cup.state, str)] == ["1", "2"]
    assert seats(cup.draft(final=True)) == [[1, 2]]
    cup.withdraw("3")
    assert (cup.row("3").ranked, cup.row("3").points) == (False, 0)
    assert team_standings(cup.state, 2) == []
    cup.record(entries.bring_back(cup.state, "3", str))
    cup.seat("23", byes="1").score()
    assert cup.row("3").points == 6


def test_a_stored_tournament_keeps_its_ranks_and_gives_no_place_for_not_playing():
    cup = Cup(5, table_size=2, rules_version=2)
    cup.seat("12", "34", byes="5").score({"1": 300, "2": 100, "3": 0}, absent="4")
    cup.close()
    assert cup.ranks() == [(1, "1"), (2, "3"), (2, "5"), (4, "4"), (5, "2")]
    assert [(row.rank, row.entrant) for row in places(cup.state, str)] == [(1, "1"), (5, "2")]


@pytest.mark.parametrize("withdrawn", ["", "23"])
def test_those_who_miss_a_semi_final_are_below_the_one_who_lost_the_other(withdrawn):
    cup = Cup(6, table_size=2).qualify_in_order()
    cup.play(cut=4, absent="23")
    cup.withdraw(*withdrawn)
    cup.close()
    assert cup.order() == "142356"


@pytest.mark.parametrize("how", ["is withdrawn", "is left in", "misses the final"])
def test_the_seed_who_goes_home_with_a_bye_is_below_those_who_played(how):
    cup = Cup(4, table_size=2).qualify_in_order()
    assert cup.play(cut=3).byes == ("1",)
    if how == "is withdrawn":
        cup.withdraw("1")
    if how == "misses the final":
        cup.play(absent="1")
    cup.close()
    assert cup.order() == "2314"


def test_a_semi_final_that_was_won_by_walkover_earns_less_than_one_that_was_played():
    cup = Cup(4, table_size=2).qualify_in_order()
    cup.play(cut=4, absent="4")
    assert cup.order() == "2134"
    cup.close()
    assert cup.order() == "2314"


def test_a_walkover_alone_earns_no_seat_in_the_final():
    cup = Cup(4, table_size=2)
    cup.seat("12", "34").score(absent="2")
    assert seats(cup.draft(final=True)) == [[3, 4]]


def test_going_home_does_not_change_the_rank_that_someone_had_after_an_earlier_round():
    cup = Cup(4, table_size=2).qualify_in_order()
    cup.play(cut=3)
    before = standings_after(cup.state, 2, None)
    cup.play()
    cup.withdraw("1")
    assert standings_after(cup.state, 2, None) == before


def test_a_finalist_who_goes_home_keeps_what_they_won_and_no_more():
    cup = Cup(4, table_size=2).qualify_in_order()
    cup.play(cut=4)
    cup.play(absent="1")
    assert cup.order() == "2134"


def test_of_a_void_final_the_one_who_stayed_is_first():
    cup = Cup(4, table_size=2).qualify_in_order()
    cup.play(final=True, absent="12")
    cup.withdraw("1")
    cup.close()
    assert cup.order() == "2134"


def test_a_no_show_does_not_go_on_though_a_place_is_free():
    cup = Cup(8).qualify_in_order()
    assert seats(cup.play(cut=8, absent="458")) == [[1, 4, 5, 8], [2, 3, 6, 7]]
    assert seats(cup.draft()) == [[1, 2, 3]]


def test_a_withdrawal_gives_nobody_a_second_bye():
    cup = Cup(6, table_size=2).qualify_in_order()
    assert cup.play(cut=6).byes == ("1", "2")
    cup.withdraw("2")
    semi_finals = cup.draft()
    assert (seats(semi_finals), semi_finals.byes) == ([[1, 4]], ("3",))


def test_the_losers_of_the_semi_finals_can_play_for_third_place():
    cup = Cup(6, table_size=2).qualify_in_order()
    with pytest.raises(NotNow, match="Third place"):
        cup.draft(cut=4, third_place=True)
    cup.play(cut=4)
    assert next_steps(cup.state, {}).third_place
    final = cup.play({"1": 100, "2": 200, "3": 300, "4": 400}, third_place=True)
    assert (seats(final), final.third_place) == ([[1, 2], [4, 3]], (2,))
    assert next_steps(cup.state, {}).suggested == "close"
    cup.close()
    assert cup.order() == "214356"


def test_third_place_is_no_final():
    cup = Cup(4, table_size=2).qualify_in_order()
    cup.play(cut=4)
    cup.play({"4": 600}, absent="12", third_place=True)
    assert cup.order() == "1243"
    assert seats(cup.play({"2": 600}, final=True)) == [[1, 2]]
    cup.close()
    assert cup.order() == "2143"


def test_third_place_needs_both_losers():
    cup = Cup(4, table_size=2).qualify_in_order()
    cup.play(cut=4)
    cup.draft(third_place=True)
    cup.withdraw("4")
    assert next_steps(cup.state, {}).redraft.third_place is False
    with pytest.raises(NotNow, match="Third place"):
        cup.draft(third_place=True)


def test_a_player_is_left_out_of_just_the_rounds_that_they_will_miss():
    cup = Cup(5, rounds=3)
    cup.record(*entries.set_absences(cup.state, "5", [1, 3]))
    assert "5" not in entries.absent(cup.state)
    assert ["5" in cup.play().seated for _ in range(3)] == [False, True, False]
    assert cup.row("5").games == 1
    cup.close()


def test_an_absence_outdates_a_draft_and_cannot_be_for_a_past_or_unplanned_round():
    cup = Cup(5, rounds=3)
    cup.play()
    cup.draft()
    cup.record(*entries.set_absences(cup.state, "5", [2]))
    assert seating.changes_since(cup.state, cup.state.draft, str) == ["5 will miss this round"]
    with pytest.raises(NotNow, match="Round 1 has been released"):
        entries.set_absences(cup.state, "5", [1])
    with pytest.raises(BadValue, match="no round 4"):
        entries.set_absences(cup.state, "5", [4])


@pytest.mark.parametrize("before", ["entered", "checked in", "withdrawn"])
def test_reinstating_restores_just_what_was_there(before):
    cup = Cup(4)
    cup.play()
    cup.record(*entries.check_in(cup.state, "1", before == "checked in", str))
    if before == "withdrawn":
        cup.withdraw("1")
    was = cup.state.entrants["1"]
    cup.record(discipline.disqualify(cup.state, "1", "Cheating", str, unrate=True))
    cup.record(discipline.reinstate(cup.state, "1", "By mistake", str))
    now = cup.state.entrants["1"]
    assert (now.active, now.checked_in, now.unrated, now.disqualified) == (was.active, was.checked_in, False, False)
