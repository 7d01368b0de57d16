from fractions import Fraction

import pytest

from eventlog.refusals import BadValue, NotNow
from games.rules.proof import Disproved
from tests.support.cup import Cup
from tournaments.rules import discipline, entries
from tournaments.rules import events as e
from tournaments.rules.lifecycle import result_to_sign
from tournaments.rules.teams import team_standings


def with_an_absentee(**options):
    cup = Cup(3, **options)
    cup.withdraw("1")
    cup.play({"2": 50, "3": -10})
    return cup


def test_someone_who_never_played_is_unranked_and_last():
    cup = with_an_absentee()
    assert cup.ranks() == [(1, "2"), (2, "3"), (3, "1")]
    assert [cup.row(each).ranked for each in "231"] == [True, True, False]


def test_under_the_first_rules_they_keep_their_rank_and_the_certificate_its_shape():
    cup = with_an_absentee(rules_version=1)
    assert cup.ranks() == [(1, "2"), (2, "1"), (3, "3")]
    signed = result_to_sign(cup.state, {})
    assert set(signed) == {"standings", "games"}
    assert set(signed["standings"][0]) == {"rank", "entrant", "score", "points", "share", "opponents"}


def test_a_latecomer_has_a_rank_from_their_first_game():
    cup = Cup(2)
    cup.play()
    cup.record(e.EntrantAdded("3", None))
    assert not cup.row("3").ranked
    cup.draft()
    cup.release()
    assert cup.row("3").ranked
    cup.record(e.TournamentClosed())
    assert not cup.row("3").ranked


def test_a_penalty_changes_the_points_and_no_opponents_tie_break():
    cup = Cup(4)
    cup.play()
    opponents = cup.row("2").opponents
    cup.record(discipline.adjust_points(cup.state, "1", -3, "Late"))
    assert cup.ranks()[:2] == [(1, "2"), (2, "1")]
    assert (cup.row("1").points, cup.row("1").adjustment, cup.row("2").opponents) == (3, -3, opponents)
    with pytest.raises(BadValue, match="reason"):
        discipline.adjust_points(cup.state, "1", 1, " ")


def test_a_disqualified_winner_is_last_and_their_opponents_keep_their_points():
    cup = Cup(4)
    cup.play()
    cup.play(final=True)
    cup.record(discipline.disqualify(cup.state, "1", "Hid tiles", str))
    assert cup.ranks() == [(1, "2"), (2, "3"), (3, "4"), (4, "1")]
    assert (cup.row("1").ranked, cup.row("2").points) == (False, 4)
    with pytest.raises(NotNow, match="needs a reason"):
        entries.bring_back(cup.state, "1", str)
    cup.record(discipline.reinstate(cup.state, "1", "The appeal was won", str))
    assert cup.ranks()[0] == (1, "1")
    cup.prove()


def test_a_team_adds_up_its_best_players():
    cup = Cup(8, team_size=2).qualify_in_order()  # 11, 10, 9 ... 4 points
    for group, members in ((1, "178"), (2, "234"), (3, "5")):
        for entrant in members:
            cup.edit(entrant, group=group)
    teams = team_standings(cup.state, 2)
    assert [(team.rank, team.group, team.points, team.entrants) for team in teams] == [
        (1, 2, Fraction(19), ("2", "3")),
        (2, 1, Fraction(16), ("1", "7")),
        (3, 3, Fraction(7), ("5",)),
    ]
    assert result_to_sign(cup.state, {})["teams"][0] == {"rank": 1, "group": 2, "points": "19", "entrants": ["2", "3"]}


@pytest.mark.parametrize(
    "forged",
    [
        e.EntrantRemoved("1"),
        e.EntrantAdded("1", None),
        e.EntrantAdded("9", None, "Nowhere"),
        e.EntrantPointsAdjusted("1", 5, ""),
        e.EntrantReinstated("1", "Was never out"),
        e.TieDecided(1, ("2",), ("1",), "They were not level"),
        e.RoundTakenBack(1),
    ],
    ids=lambda event: event.type,
)
def test_verify_refuses_what_the_rules_would(forged):
    cup = Cup(4)
    cup.play()
    cup.record(forged)
    with pytest.raises(Disproved):
        cup.prove()


def test_verify_refuses_rules_that_it_does_not_know():
    with pytest.raises(Disproved):
        Cup(2, rules_version=99).prove()
