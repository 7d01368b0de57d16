"""Protests against a penalty, an adjustment and a forfeit."""

import pytest

from games.rules import commands as c
from games.rules.beginnings import Begin
from games.rules.dockets import dockets_of
from games.rules.history import log_of
from games.rules.proof import prove
from games.rules.protests import Protest, may_contest
from tests.support.table import Table, refused


def protest(table, against, seat=1):
    return table.send(Protest(against, seat=seat))


def finish(table):
    if table.game.phase == "drawing":
        table.referee(c.End("The hall closes"))
    return table.send(c.Confirm())


def proved(table):
    assert prove(log_of(table.game)).result == table.game.result
    return table


def test_a_reversed_adjustment_gives_back_just_its_points_and_only_once():
    table = Table().example_round().referee(c.Adjust(points=-20, reason="Late", seat=1))
    adjustment = table.game.version
    finish(table)
    assert table.game.result.places == (2, 1)
    proved(protest(table, adjustment).rule("reversed"))
    assert (table.game.result.totals, table.game.result.places) == ((40, 35), (1, 2))
    with refused("ruling_reversed"):
        protest(table, adjustment)


def test_a_protest_that_fails_changes_nothing_and_knows_what_it_was_against():
    table = Table().example_round().referee(c.Adjust(points=-20, reason="Late", seat=1))
    adjustment = table.game.version
    protest(table, adjustment).rule("stands")
    [docket] = dockets_of(table.game).values()
    assert (docket.contested.seq, docket.contests, table.points) == (adjustment, None, [20, 35])


def test_a_penalty_that_took_a_scored_word_is_given_back_until_a_rewind_takes_the_penalty_away():
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").score(1)
    before = table.game.version
    table.referee(c.Bust("penalty", reason="Touched the tiles", seat=1)).score(2)
    with refused("bust_is_final") as refusal:
        table.send(c.Appeal(seat=1))
    assert "can be protested" in refusal.value.detail
    assert protest(table, before + 1).rule("reversed").points == [40, 35]
    assert proved(table.referee(c.Rewind(before, "Start again"))).points == [40, 0]


@pytest.mark.parametrize("scored_first", [True, False])
def test_a_reversed_penalty_is_scored_as_if_it_had_not_been_given_through_a_later_correction(scored_first):
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").score(*[1] * scored_first)
    penalty = table.referee(c.Bust("penalty", reason="Touched the tiles", seat=1)).game.entries[0].seq
    protest(table, penalty)
    with refused("round_in_play"):
        table.rule("reversed")
    assert table.score(2).rule("reversed").points == [40, 35]
    table.referee(c.Correct("SON", of_round=1, reason="Mistyped", seat=1))
    assert proved(table).points[0] == 30


def test_a_penalty_before_any_word_was_called_needs_the_referees_own_figure():
    table = Table().drop("NOSEHRATIL").referee(c.Bust("penalty", reason="Touched the tiles", seat=1))
    protest(table, table.game.entries[0].seq)
    with refused("points_required"):
        table.rule("reversed")
    table.referee(c.Rule(table.game.cases[0].id, "reversed", "A fair figure", (30, 0), committee="Ann Lee, Raj Dunn"))
    assert table.game.entries[0].event.committee == "Ann Lee, Raj Dunn"
    assert proved(table).points == [30, 0]


def test_a_penalty_that_waited_for_the_tiles_is_one_decision_under_either_number():
    table = Table().send(Begin()).referee(c.Bust("penalty", reason="Touched the tiles", seat=1))
    given = table.game.version
    protest(table, given)
    with refused("round_in_play"):
        table.referee(c.Rule(table.game.cases[0].id, "reversed", "Mistaken", (10, 0)))
    table.drop("NOSEHRATIL")
    with refused("already_protested"):
        protest(table, table.game.version)


def test_a_reversed_forfeit_after_the_finish_places_the_player_by_their_total():
    table = Table().example_round().referee(c.Forfeit("Rude", seat=1))
    forfeit = table.game.entries[0].seq
    assert finish(table).game.result.places == (2, 1)
    proved(protest(table, forfeit).rule("reversed"))
    assert (table.game.result.places, table.play.active) == ((1, 2), (1, 2))


def test_a_reversed_forfeit_lets_the_game_go_on_and_does_not_cover_a_second():
    table = Table().example_round().referee(c.Forfeit("Rude", seat=1))
    protest(table, table.game.entries[0].seq).rule("reversed")
    assert table.example_round().points == [80, 70]
    table.referee(c.Forfeit("Rude again", seat=1))
    assert proved(table).play.active == (2,)


def test_a_player_comes_back_between_rounds_and_again_after_an_undo():
    table = Table(players=3).referee(c.Forfeit("Late", seat=3))
    protest(table, table.game.version, seat=3).drop("NOSEHRATIL").rule("reversed")
    assert table.play.active == (1, 2)
    table.call(1, "NOSE").call(2, "HORSE").score(1, 2)
    assert table.play.active == (1, 2, 3)
    assert table.undo().play.active == (1, 2)
    assert proved(table.score(2)).play.active == (1, 2, 3)


@pytest.mark.parametrize("against", [1, 2, 3, 99])
def test_play_itself_is_no_decision_to_protest(against):
    table = Table().example_round()
    assert not may_contest(table.game, against)
    with refused("no_such_ruling"):
        protest(table, against)


def test_only_a_protest_is_decided_by_a_committee():
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "HORSE").challenge(2, 1)
    with refused("bad_choice"):
        table.referee(c.Rule(table.game.cases[0].id, "valid", committee="Ann Lee"))
