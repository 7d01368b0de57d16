from games.rules import commands as c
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
