import msgspec
import pytest
from msgspec.structs import replace

from games.rules import commands as c
from games.rules.events import GameRewound
from games.rules.history import log_of
from games.rules.proof import Disproved, prove
from games.rules.struck import struck_out
from tests.support.table import Table, refused


def test_a_scorekeeper_undoes_as_far_as_the_previous_rounds_drop_and_no_further():
    table = Table().example_round().example_round().example_round()
    for _ in range(5 + 4):
        table.undo()
    assert (table.play.round.number, table.game.phase, table.play.round.calls) == (2, "calling", ())
    with refused("referee_only"):
        table.undo()


def test_what_is_outside_play_neither_limits_a_rewind_nor_is_undone():
    table = Table().drop("NOSEHRATIL").referee(c.Adjust(points=-5, reason="Late", seat=1))
    table.referee(c.Pause("Noise")).referee(c.Resume("Quiet")).send(c.Summon(seat=2)).rule("resolved").undo()
    assert (table.game.phase, table.points) == ("drawing", [-5, 0])


def test_only_a_referee_returns_to_what_was_struck_out():
    table = Table().example_round()
    scored = table.game.version
    with refused("referee_only"):
        table.undo().send(c.Rewind(scored))
    assert struck_out(table.game) == set(range(scored - 3, scored + 1))
    assert table.referee(c.Rewind(scored, "Undone by mistake")).points == [40, 35]
    assert struck_out(table.game) == set()


def test_a_rewind_goes_to_the_end_of_a_command():
    with refused("bad_version"):
        Table().example_round().referee(c.Rewind(2, "Within the draw"))


def test_a_result_that_is_restored_takes_in_later_adjustments():
    table = Table().example_round().send(c.End("Closing time")).send(c.Confirm())
    finished = table.game.version
    table.referee(c.Rewind(reason="Reopen")).referee(c.Adjust(points=10, reason="Miscounted", seat=2))
    assert table.game.result is None
    assert table.referee(c.Rewind(finished, "Close again")).game.result.places == (2, 1)


def listed(table):
    [rewind] = [entry.event for entry in table.game.entries if isinstance(entry.event, GameRewound)]
    log = log_of(table.game)
    return [[log[seq - 1].event.type for seq in each] for each in (rewind.strikes, rewind.restores)]


def test_a_rewind_lists_what_it_strikes_out_and_what_it_restores():
    table = Table().example_round().referee(c.Adjust(points=-5, reason="Late", seat=1))
    adjusted = table.game.version
    last_word = ["word_scored", "tiles_flipped", "tiles_recycled", "tiles_swept"]
    assert listed(table.undo()) == [last_word, []]
    table.referee(c.Bust("penalty", "Peeked", seat=1))
    assert listed(table.referee(c.Rewind(adjusted, "Undone by mistake"))) == [["player_busted"], last_word]


def test_a_lifted_bust_strikes_out_the_bust_and_not_the_appeal():
    table = Table().drop("NOSEHRATIL").call(1, "NOSE").bust(2, "timeout").send(c.Appeal(seat=2)).rule("lifted")
    assert listed(table) == [["player_busted"], []]


def test_a_correction_that_outlives_a_rewind_stands_and_has_its_outcome_written_again():
    table = Table().example_round().drop("NOSEHRATIL")
    table.send(c.Correct(of_round=1, words=(c.SeatWord(1, "RAT"),))).undo()
    assert listed(table) == [["tiles_drawn", "tiles_drawn", "tiles_dropped", "play_restated"], []]
    assert table.written == ["game_rewound", "play_restated"]


def test_a_time_call_is_not_struck_out_with_the_end_that_it_brought():
    table = Table().example_round().referee(c.CallTime(reason="The hall closes")).referee(c.Rewind(reason="Go on"))
    assert listed(table) == [["game_ended"], []]
    assert table.game.time_called


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_game_goes_on_writing_rewinds_as_it_did(version):
    [entry] = Table(rules_version=version).drop("NOSEHRATIL").undo().game.entries
    assert msgspec.to_builtins(entry.event) == {"to": 1, "reason": ""}


def test_a_rewind_that_lists_the_wrong_events_does_not_verify():
    *earlier, rewind = log_of(Table().example_round().undo().game)
    with pytest.raises(Disproved, match="the rules give game_rewound"):
        prove([*earlier, replace(rewind, event=replace(rewind.event, strikes=()))])
