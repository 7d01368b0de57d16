"""Online clocks, with time as an input."""

from games.rules import commands as c
from games.rules.clocks import deadline
from games.rules.equipment import TileSet
from games.rules.history import log_of
from games.rules.proof import prove
from tests.support.table import Table, refused, seat


def called(**options):
    game = Table(mode="online", drop_seconds=0, **options).send(c.Draw(), seat(1)).send(c.Draw(), seat(2))
    letters = "".join(tile.letter for tile in game.play.round.board).replace("*", "")
    return game.send(c.CallWord(letters[:3]), seat(1)), letters


def test_the_timer_busts_at_fifteen_seconds_and_not_before():
    game, _ = called()
    assert game.send(c.StartTimer(), seat(1)).wait(14.999).busts == {}
    assert game.wait(0.001).busts == {2: "timeout"}


def test_a_word_that_nobody_answers_scores_when_its_window_closes():
    game, letters = called()
    assert game.send(c.CallWord(letters[:4]), seat(2)).wait(5).points == [0, 0]
    assert game.wait(1).points == [30, 0]


def test_a_challenge_that_no_referee_decides_goes_by_the_list():
    game, letters = called(judge="referee")
    game.send(c.CallWord(letters[:4]), seat(2)).send(c.Challenge(1), seat(2))
    assert game.wait(119).busts == {}
    assert game.wait(1).busts == {1: "challenge"}


def test_a_summons_does_not_set_the_clock_back():
    game, _ = called()
    due = deadline(game.game)
    assert deadline(game.wait(100).send(c.Summon(), seat(2)).game) == due


def test_at_a_table_tiles_that_were_down_when_time_was_called_are_played_once():
    game = Table().referee(c.CallTime(reason="Time"))
    assert game.play.phase == "revealing"
    assert game.example_round().play.ended == "time"
    with refused("wrong_phase"):
        game.drop("NOSEHRATIL")
    assert prove(log_of(game.game)).points(1) == 40


def test_five_drops_that_sweep_nothing_end_the_game():
    game = Table(mode="online").wait(24 * 3600)
    assert (game.play.ended, game.play.round.number) == ("no_sweeps", 5)


def test_an_acceptance_is_final():
    game = Table(3, "online", TileSet("E" * 12, ()), drop_seconds=0)
    for number in (1, 2, 3):
        game.send(c.Draw(), seat(number))
    for number in (1, 2, 3):
        game.send(c.CallWord("EE" + "E" * number), seat(number))
    game.send(c.Accept(1), seat(2))
    with refused("already_accepted"):
        game.send(c.Challenge(1), seat(2))
