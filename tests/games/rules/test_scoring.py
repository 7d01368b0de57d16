from msgspec.structs import replace

from games.rules import commands as c
from games.rules.equipment import UNOFFICIAL_SET
from tests.support.table import Table


def test_a_later_word_pays_half_for_used_tiles():
    assert Table().example_round().points == [40, 35]


def test_the_last_word_is_followed_by_the_clean_up():
    table = Table().example_round()
    assert table.written == ["word_scored", "tiles_flipped", "tiles_recycled", "tiles_swept"]
    assert (len(table.play.round.swept), table.play.pouch) == (6, 84)


def test_a_short_deck_gives_what_it_has():
    table = Table(tile_set=replace(UNOFFICIAL_SET, cards=(5, 5))).drop("Z3OO1HRATILE").call(1, "ZOO").bust(2).score(1)
    assert (table.play.seats[0].cards, table.play.deck) == (2, 0)


def test_a_bust_after_scoring_loses_the_points_and_keeps_the_rest():
    table = Table().drop("K2ITESHRAN*").call(1, "KITE").call(2, "RAT").score(1)
    table.referee(c.Bust("penalty", "Moved the tiles", seat=1)).score(2)
    assert (table.points, table.play.seats[0].cards, table.play.lightning) == ([0, 25], 2, 1)
