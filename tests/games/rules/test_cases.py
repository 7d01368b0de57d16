import pytest

from games.rules import commands as c
from tests.support.table import Table, refused


def called(**options):
    return Table(3, **options).drop("NOSEHRATILCD").call(1, "NOSHT").call(2, "HORSE").call(3, "TRAIL")


def test_a_ruling_against_the_list_needs_a_reason():
    table = called().challenge(2, 1)
    with refused("reason_required"):
        table.rule("valid", reason=" ")
    assert table.rule("invalid", reason="").busts == {1: "challenge"}


def test_a_bust_player_may_challenge_and_does_not_bust_twice():
    table = called().challenge(2, 1).rule("invalid").challenge(1, 2).rule("valid")
    assert "player_busted" not in table.written
    assert table.points == [0, 50, 0]


def test_the_second_ruling_is_told_of_the_first():
    table = called().challenge(2, 1)
    case = table.game.cases[0].id
    with refused("case_closed") as caught:
        table.rule("invalid").referee(c.Rule(case, "valid", "Too slow"))
    assert (caught.value.extra["choice"], caught.value.extra["settled_by"].id) == ("invalid", "ref")


@pytest.mark.parametrize("judge", ["referee", "dictionary"])
def test_a_lifted_challenge_goes_the_other_way_for_good(judge):
    table = called(judge=judge).challenge(2, 1)
    if judge == "referee":
        table.rule("invalid")
    table.score(2).send(c.Appeal(seat=1)).rule("lifted")
    assert (table.points, table.busts) == ([50, 0, 0], {2: "challenge"})
    with refused("bust_is_final"):
        table.send(c.Appeal(seat=2))


def test_a_third_tied_call_joins_the_open_tie_and_may_share_its_word():
    table = Table(4).drop("NOSEHRATILCD").call(1, "NOSE").call(2, "RAT", tied=True).call(3, "NOSE", tied=True)
    (tie,) = table.game.cases
    assert (tie.seats, len(tie.options)) == ((1, 2, 3), 6)


def test_two_ties_can_be_open_and_both_hold_the_game():
    table = Table(4).drop("NOSEHRATILCD").call(1, "NOSE").call(2, "RAT", tied=True)
    table.call(3, "TRAIL").call(4, "CHILD", tied=True).rule("2,1")
    with refused("game_held"):
        table.score(2)
    assert [call.seat for call in table.rule("4,3").play.round.calls] == [2, 1, 4, 3]


def test_the_table_cannot_settle_a_challenge():
    table = called().challenge(2, 1)
    with refused("not_a_tie"):
        table.send(c.Settle(table.game.cases[0].id, "valid"))


def test_a_summons_holds_nothing_up_and_comes_one_at_a_time():
    table = Table().send(c.Summon("Noise", seat=1)).example_round()
    with refused("already_summoned"):
        table.send(c.Summon(seat=2))
    assert table.rule("resolved").game.cases == ()
