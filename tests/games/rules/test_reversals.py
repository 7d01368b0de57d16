import pytest

from games.rules import commands as c
from games.rules.dockets import dockets_of
from games.rules.history import log_of
from games.rules.proof import prove
from games.rules.protests import Protest
from tests.support.table import Table, refused


def reverse(table, case=None, points=None):
    table.send(Protest(case or min(dockets_of(table.game)), seat=1))
    table.referee(c.Rule(table.game.protests[-1].id, "reversed", "Mistaken", points))
    assert prove(log_of(table.game)).play == table.play
    return table


def holdings(table):
    return table.points, [seat.cards for seat in table.play.seats], table.play.lightning


def made_up_word(**options):
    """It is ruled valid, and earns 70, two cards and the lightning tile."""
    table = Table(**options).drop("NOSK2ERATL*").call(1, "NOSKERT").call(2, "LATER")
    return table.challenge(2, 1).rule("valid")


def finish(table, **hands):
    table.send(c.End("The hall closes"))
    for seat, values in enumerate(hands.values(), 1):
        table.send(c.RevealCards(values, seat=seat))
    return table.send(c.Confirm())


@pytest.mark.parametrize("rules_version", [2, 3])
def test_all_that_a_word_earned_goes_with_its_verdict(rules_version):
    table = made_up_word(rules_version=rules_version).example_round()
    assert holdings(table) == ([110, 35], [2, 0], 1)
    pouch = table.play.pouch
    assert holdings(reverse(table)) == ([40, 85], [0, 0], 2)
    assert (table.play.pouch, table.play.deck) == (pouch, 22)


def test_cards_that_were_all_the_words_go_though_they_are_turned_over():
    table = reverse(finish(made_up_word(), sue=(20, 20)))
    assert (table.game.result.totals, table.game.result.places) == ((0, 75), (2, 1))


def test_cards_that_are_mixed_with_others_go_at_the_mean_of_the_hand():
    table = made_up_word().drop("NOSEHRATIL").call(1, "NOSE").bust(2)
    table.send(c.Amend(tiles="N2OSEHRATIL")).score(1)
    reverse(finish(table, sue=(20, 20, 5, 5)))
    assert (table.play.seats[0].cards, table.game.result.totals) == (2, (40 + 25, 75))


def test_cards_that_are_owed_after_the_finish_are_worth_the_mean_of_the_deck():
    table = Table().drop("NOSK2ERATIL").call(1, "SNAKE").bust(2).challenge(2, 1).rule("invalid")
    assert reverse(finish(table)).game.result.totals == (50 + 19, 0)  # two cards at 210 ÷ 22


def test_a_referees_own_figure_is_the_whole_change():
    table = finish(made_up_word(), sue=(20, 20))
    assert table.game.result.totals == (135, 0)
    assert reverse(table, points=(-100, 60)).game.result.totals == (35, 60)
    assert (table.play.lightning, table.play.seats[0].cards) == (2, 0)


def test_lightning_that_no_valid_word_took_goes_back_into_the_pouch():
    table = Table().drop("NOSEHRATI*").call(1, "NOSHT").bust(2).challenge(2, 1).rule("valid")
    assert (reverse(table).play.lightning, table.play.pouch) == (None, 85)


def test_lightning_that_a_later_round_gave_out_goes_to_the_first_valid_word():
    table = Table().drop("NOSEHRATI*").call(1, "NOSE").bust(2).challenge(2, 1).rule("invalid")
    table.drop("NOSEHRATI*").call(2, "RAT").bust(1).score(2)
    assert (reverse(table).play.lightning, table.play.pouch) == (1, 86)


def test_a_third_player_scores_what_the_other_ruling_would_have_left():
    table = Table(3).drop("NOSEHRATILCD").call(1, "NOSE").call(2, "RAT").call(3, "HORSE")
    assert reverse(table.challenge(2, 1).rule("invalid").score(2, 3)).points == [40, 0, 35]


@pytest.mark.parametrize("points", [None, (45, -45)])
def test_a_reversal_goes_with_a_ruling_that_is_rewound_and_comes_back_with_it(points):
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1)
    challenged = table.game.version
    scored = table.rule("invalid").score(2).game.version
    reversed_points = reverse(table, points=points).points
    assert table.referee(c.Rewind(challenged, "Mistaken")).rule("valid").points == [40, 0]
    assert dockets_of(table.game)[challenged].status == "decided"
    assert table.referee(c.Rewind(scored, "It was right")).points == reversed_points
    assert prove(log_of(table.game)).adjusted == table.game.adjusted


def test_a_reversal_outlives_a_rewind_that_leaves_its_ruling():
    table = reverse(
        Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1).rule("invalid").score(2)
    )
    assert table.referee(c.Rewind(reason="Again")).score(2).points == [40, 0]


def test_a_reversed_tie_counts_once_when_the_table_then_corrects_the_order():
    table = Table().drop("HORSENATIL").call(1, "HORSE").call(2, "SHORE", tied=True).rule("1,2").score(1, 2)
    assert reverse(table).send(c.Correct(order=(2, 1))).points == [25, 50]
    assert table.game.cases == ()


def test_an_appeal_and_its_challenge_are_reversed_together_and_once():
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1).rule("invalid").score(2)
    challenge, appeal = dockets_of(table.send(c.Appeal(seat=1)).rule("upheld").game)
    assert reverse(table, appeal).points == [40, 0]
    with refused("ruling_reversed"):
        reverse(table, challenge)


def test_a_game_of_rules_version_2_takes_given_points_and_nothing_else():
    assert holdings(reverse(made_up_word(rules_version=2), points=(-70, 50))) == ([0, 50], [2, 0], 1)


def test_a_game_of_rules_version_2_takes_points_for_an_appeal_while_its_round_is_in_play():
    table = Table(rules_version=2).drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1).rule("invalid")
    table.send(c.Appeal(seat=1)).rule("upheld")
    assert reverse(table, max(dockets_of(table.game)), points=(40,)).points == [40, 0]


@pytest.mark.parametrize("rules_version", [2, 3])
def test_points_given_for_a_tie_go_when_its_order_is_corrected(rules_version):
    table = Table(3, rules_version=rules_version).drop("HORSENATILCD").call(1, "HORSE").call(2, "SHORE", tied=True)
    table.call(3, "TAIL", tied=True).send(c.Settle(table.game.cases[0].id, "1,2,3")).score(1, 2, 3)
    reverse(table, points=(-25, 25)).send(c.Correct(order=(2, 1, 3)))
    assert (table.points, table.rule("accepted").points) == ([25, 50, 40], [25, 50, 40])
    assert prove(log_of(table.game)).adjusted == table.game.adjusted


def test_a_fix_after_a_reversed_tie_leaves_the_real_tiles_as_they_were_swept():
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "TRAILS", tied=True).rule("1,2")
    reverse(table.challenge(2, 1).rule("valid"))
    assert table.send(c.Correct(tiles="NOSECRATIL")).play.pouch == 86


def test_cards_that_a_reversal_took_are_not_counted_back_in():
    table = made_up_word().send(c.End("The hall closes")).send(c.RevealCards((20, 20), seat=1))
    with refused("wrong_card_count"):
        reverse(table).send(c.RevealCards((20, 20), counted=True, seat=1))
