from games.rules import commands as c
from games.rules.batches import decide_all
from games.rules.beginnings import Begin
from games.rules.history import log_of
from games.rules.proof import prove
from games.rules.rewinds import before_drop
from tests.support.table import KEEPER, Table, refused

PENALTY = c.Bust("penalty", "Peeked", seat=1)


def test_a_player_is_bust_in_a_round_whose_tiles_are_still_to_be_sent():
    table = Table().send(Begin()).referee(PENALTY)
    with refused("already_bust"):
        table.referee(PENALTY)
    penalised = table.game.version
    table.drop("NOSEHRATIL").call(2, "HORSE").score(2)
    assert (table.points, table.busts, before_drop(table.game)) == ([0, 50], {1: "penalty"}, penalised)
    assert prove(log_of(table.example_round().game)).points(1) == 40


def test_nobody_busts_while_no_tiles_are_in_play():
    with refused("wrong_phase"):
        Table().example_round().referee(PENALTY)


def test_a_whole_round_from_a_pad_that_has_not_heard_is_taken_without_that_word():
    table = Table().send(Begin()).referee(PENALTY)
    calls = [c.CallWord("NOSE", seat=1), c.CallWord("HORSE", seat=2)]
    commands = [c.Draw(tiles="NOSEHRATIL"), *calls, c.Score(seat=1), c.Score(seat=2)]
    table.game = decide_all(table.game, KEEPER, commands, table.world)
    assert (table.points, table.game.phase) == ([0, 50], "drawing")
