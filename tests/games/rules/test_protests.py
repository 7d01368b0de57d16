import pytest

from games.rules import commands as c
from games.rules.conduct import Warn
from games.rules.dockets import dockets_of
from games.rules.history import log_of
from games.rules.proof import prove
from games.rules.protests import Protest
from tests.support.table import Table, refused


def called():
    return Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE")


def first_case(table):
    return min(dockets_of(table.game))


def protest(table):
    return table.send(Protest(first_case(table), seat=1))


def finish(table):
    return table.send(c.End("The hall closes")).send(c.Confirm())


def test_a_reversal_after_the_finish_corrects_the_points_and_leaves_later_play():
    table = finish(called().challenge(2, 1).rule("invalid").score(2).example_round())
    assert table.game.result.totals == (40, 85)
    later = table.play.round
    protest(table).rule("reversed")
    assert (table.game.result.totals, table.game.result.places) == ((80, 35), (1, 2))
    assert table.play.round is later
    assert prove(log_of(table.game)).result == table.game.result
    assert dockets_of(table.game)[first_case(table)].status == "reversed"


@pytest.mark.parametrize(
    ("played", "points"),
    [
        (lambda: called().challenge(2, 1).rule("valid"), [0, 50]),
        (lambda: called().score(1).challenge(1, 2).rule("valid"), [40, 0]),
        (lambda: called().score(1).challenge(1, 2).rule("invalid"), [0, 35]),
        (lambda: called().send(c.RaiseTie((1, 2))).rule("1,2").score(1, 2), [25, 50]),
        (lambda: Table().drop("NOSEHRATIL").call(1, "NOSE").bust(2).challenge(2, 1).rule("valid"), [0, 0]),
    ],
)
def test_a_reversal_gives_what_the_other_ruling_would_have(played, points):
    assert protest(played()).rule("reversed").points == points


def test_a_protest_holds_nothing_up_and_no_undo_takes_it_back():
    table = protest(called().challenge(2, 1).rule("valid")).example_round().undo()
    assert [case.kind for case in table.game.cases] == ["protest"]


def test_a_decision_is_written_and_one_that_stands_changes_nothing():
    table = protest(called().challenge(2, 1).rule("valid"))
    with refused("reason_required"):
        table.rule("stands", reason="")
    assert (table.rule("stands").points, table.game.cases) == ([40, 0], ())


def test_a_protest_against_the_result_is_reversed_by_the_points_that_the_referee_gives():
    table = finish(Table().example_round()).referee(Protest())
    with refused("points_required"):
        table.rule("reversed")
    table.referee(c.Rule(table.game.cases[0].id, "reversed", "Added up wrongly", points=(0, 10)))
    assert prove(log_of(table.game)).result.places == (2, 1)


def test_a_ruling_is_never_made_good_twice():
    table = protest(called().challenge(2, 1).rule("valid"))
    with refused("already_protested"):
        protest(table)
    table.rule("reversed")
    with refused("ruling_reversed"):
        protest(table)
    with refused("not_bust"):
        table.send(c.Appeal(seat=2))


def test_a_ruling_that_an_appeal_has_since_turned_is_not_turned_back():
    table = protest(called().challenge(2, 1).rule("valid")).send(c.Appeal(seat=2))
    table.referee(c.Rule(table.game.cases[-1].id, "lifted", "Misread"))
    with refused("no_such_ruling"):
        table.rule("reversed")


def test_a_reversal_waits_for_the_end_of_its_round():
    table = protest(called().challenge(2, 1).rule("invalid"))
    with refused("round_in_play"):
        table.rule("reversed")
    assert table.score(2).rule("reversed").points == [40, 0]


def test_only_a_ruling_that_stands_can_be_protested():
    table = called().challenge(2, 1)
    with refused("no_such_ruling"):
        protest(table)
    with refused("no_such_ruling"):
        protest(table.rule("valid").referee(c.Rewind(6, "Wrong table")))


def test_a_warning_costs_no_points_and_limits_no_undo():
    table = Table().example_round().referee(Warn("Shouting", seat=1))
    assert table.points == [40, 35]
    assert table.undo().points == [40, 0]


def test_a_scorekeeper_calls_the_referee_in_no_players_name():
    table = Table().send(c.Summon("A slip lies past a ruling"))
    assert table.game.cases[0].seats == ()
    assert prove(log_of(table.rule("resolved").game)).cases == ()
