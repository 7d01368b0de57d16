import pytest

from games.rules import commands as c
from games.rules.history import log_of
from games.rules.places import Finisher, places
from games.rules.proof import prove
from tests.support.table import Table, refused


@pytest.mark.parametrize(
    ("players", "pouch", "phase"),
    [(2, 10, "drawing"), (2, 9, "revealing"), (3, 12, "drawing"), (3, 11, "revealing"), (4, 11, "revealing")],
)
def test_the_game_ends_when_the_pouch_cannot_give_a_full_draw(players, pouch, phase):
    assert Table(players).referee(c.Adjust(pouch=pouch, reason="Counted")).game.phase == phase


def test_a_recount_reopens_only_a_game_that_the_pouch_ended():
    recount = c.Adjust(pouch=30, reason="Found some")
    assert Table().referee(c.Adjust(pouch=3, reason="Counted")).referee(recount).game.phase == "drawing"
    assert Table().send(c.End("Closing time")).referee(recount).game.phase == "revealing"


def test_places_go_by_total_then_fewest_cards_with_leavers_last():
    assert places([Finisher(90, 2), Finisher(90, 1), Finisher(90, 1), Finisher(95, 9)]) == (4, 2, 2, 1)
    assert places([Finisher(500, 0, left=1), Finisher(0, 0, left=2), Finisher(-5, 3)]) == (3, 2, 1)


def test_cards_and_lightning_are_added_at_the_end():
    table = Table().drop("K2ITESHRAN*").call(1, "KITE").bust(2).score(1).send(c.End("Closing time"))
    table.send(c.RevealCards((20, 0), seat=1)).send(c.Confirm())
    assert table.game.result.totals == (40 + 20 + 25, 0)


def test_the_last_player_left_wins():
    table = Table().example_round().send(c.Forfeit("Unwell", seat=1)).send(c.Confirm())
    assert (table.game.result.totals, table.game.result.places) == ((40, 35), (2, 1))


@pytest.mark.parametrize("command", [c.End("Bored"), c.Forfeit("Bored", seat=1)])
def test_in_an_official_game_only_a_referee_ends_or_forfeits(command):
    with refused("referee_only"):
        Table(official=True).send(command)


def test_when_time_is_called_the_tiles_in_play_are_finished():
    table = Table().drop("NOSEHRATIL").referee(c.CallTime(reason="Round clock")).call(1, "NOSE").call(2, "HORSE")
    assert (table.score(1, 2).game.phase, table.points) == ("revealing", [40, 35])
    assert table.referee(c.CallTime(withdrawn=True, reason="Extension")).game.phase == "drawing"


def test_a_void_game_has_no_cases_and_takes_nothing():
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").call(2, "RAT", tied=True).referee(c.Void("Flood"))
    assert (table.game.phase, table.game.cases, table.game.result) == ("void", (), None)
    with refused("wrong_phase"):
        table.referee(c.Rewind(reason="Oops"))


def test_the_deck_follows_a_card_count():
    table = Table().referee(c.Adjust(cards=3, reason="Counted", seat=2))
    assert (table.play.seats[1].cards, table.play.deck) == (3, 19)
    with refused("bad_adjustment"):
        table.referee(c.Adjust(cards=20, reason="Counted", seat=1))


def test_a_game_whose_time_is_extended_still_ends_on_an_empty_pouch():
    game = Table().referee(c.CallTime(reason="Time")).referee(c.Adjust(pouch=3, reason="Recount"))
    assert game.referee(c.CallTime(True, "More time")).play.ended == "pouch"


def test_the_cards_in_a_hand_are_the_truth_once_the_table_says_that_it_counted_them():
    table = Table().drop("J3OK2EHRATIL").call(1, "JOKE").bust(2).score(1).send(c.End("The hall closes"))
    with refused("wrong_card_count"):
        table.send(c.RevealCards((10, 5), seat=1))
    assert table.send(c.RevealCards((10, 5), counted=True, seat=1)).written == ["cards_counted", "cards_revealed"]
    table.send(c.RevealCards((20,), counted=True, seat=2)).send(c.Confirm())
    assert (prove(log_of(table.game)).result.totals, table.play.deck) == ((55, 20), 19)
