import pytest

from games.rules.equipment import UNOFFICIAL_SET
from games.rules.tiles import Tile, board_of, read_tiles, read_word, spell, write_tiles
from tests.support.table import refused


def test_case_spaces_and_commas_do_not_matter():
    assert write_tiles(read_tiles(" n,o\ts e k 2 *")) == "NOSEK2*"


@pytest.mark.parametrize("typed", ["NOS4", "2NO", "K22", "*1", "NÖ", "ß", "N-O", "K0"])
def test_what_is_no_tile_is_refused(typed):
    with refused("bad_tiles"):
        read_tiles(typed)


@pytest.mark.parametrize("typed", ["NO-SE", "ISN'T", "NO SE", "straße", "CAFÉ", "B2B"])
def test_a_word_has_only_a_to_z(typed):
    with refused("bad_word"):
        read_word(typed)


def test_a_word_takes_ivory_then_the_higher_bonus_then_the_first():
    board = (Tile("A", 3, "orange"), Tile("A"), Tile("A", 1), Tile("A"))
    assert spell("AAAA", board).positions == (2, 1, 3, 0)
    assert (spell("AAAA", board).ivory, spell("AAAA", board).cards) == (3, 1)


def test_each_tile_is_used_at_most_once():
    assert spell("NOSES", board_of("NOSEHRATIL")) is None


def test_the_unofficial_set_has_90_tiles_and_22_cards():
    assert (len(board_of(UNOFFICIAL_SET.tiles)), len(UNOFFICIAL_SET.cards), sum(UNOFFICIAL_SET.cards)) == (90, 22, 210)
