from games.rules import commands as c
from games.rules.corrections import correct
from tests.support.table import KEEPER, REFEREE, Table, refused


def fix(table, **slip):
    table.game = correct(table.game, KEEPER, c.Amend(**slip), table.world)
    return table


def test_a_word_is_fixed_after_the_whole_round_was_scored():
    table = fix(Table().drop("NOSEHRATIL").call(1, "NOS").call(2, "HORSE").score(1, 2), seat=1, word="NOSE")
    assert (table.points, table.game.phase, table.play.pouch) == ([40, 35], "drawing", 84)


def test_a_forgotten_bonus_number_is_fixed_and_a_settled_tie_kept():
    table = Table().drop("KITESHRANO").call(1, "KITE").call(2, "RAT", tied=True)
    table.send(c.Settle(table.game.cases[0].id, "2,1")).score(2, 1)
    fix(table, tiles="K2ITESHRANO")
    assert (table.points, table.play.seats[0].cards) == ([35, 30], 2)


def test_a_tile_is_fixed_while_a_tie_is_open():
    table = fix(Table().drop("NOSEHRATIX").call(1, "NOSE").call(2, "TRAIL", tied=True), tiles="NOSEHRATIL")
    assert [case.kind for case in table.game.cases] == ["tie"]
    assert table.play.round.board[-1].letter == "L"


def test_a_bust_that_the_slip_caused_becomes_a_score():
    table = Table().drop("NOSEHRATIX").call(1, "NOSE").call(2, "TRAIL").score(1).bust(2, "unmakeable")
    assert fix(table, tiles="NOSEHRATIL").points == [40, 50]


def test_a_fix_that_would_break_a_scored_word_is_refused():
    with refused("correction_conflicts"):
        fix(Table().example_round(), tiles="NOSEXRATIL")


def test_a_fix_cannot_pass_a_ruling():
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1).rule("valid")
    with refused("referee_only"):
        fix(table, tiles="NOSEHRATIC")


def test_a_referees_fix_keeps_a_ruling_unless_it_changes_the_word_that_was_ruled_on():
    game = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1).rule("valid")
    fixed = correct(game.game, REFEREE, c.Amend(tiles="NOSE1HRATIL", reason="Slip"), game.world)
    assert (fixed.points(1), fixed.play.seats[0].cards, fixed.play.round.bust_of(2).cause) == (40, 1, "challenge")
    with refused("correction_conflicts"):
        correct(game.game, REFEREE, c.Amend(word="RAT", seat=1, reason="Slip"), game.world)


def test_the_order_is_fixed_after_the_whole_round_was_scored():
    game = Table().example_round()
    fixed = correct(game.game, KEEPER, c.Amend(order=(2, 1)), game.world)
    assert (fixed.points(1), fixed.points(2), fixed.phase) == (25, 50, "drawing")
