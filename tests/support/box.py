"""A real box on a real table: seeded draws from the default set, and listed words. The rules say what they come to."""

import gzip
import random
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from games.rules import commands as c
from games.rules.ending import full_draw
from games.rules.equipment import UNOFFICIAL_SET
from games.rules.tiles import LIGHTNING, Board, board_of, write_tiles
from tests.support.server import ROOT
from tests.support.table import NAMES, Table

WORD_LIST = ROOT / "clubs/data/default-words.txt.gz"
WORD_LENGTHS = range(3, 7)
TIMEOUTS = 0.1  # of rounds


@cache
def _words_by_letters():
    words = {}
    for word in gzip.decompress(WORD_LIST.read_bytes()).decode().upper().split():
        words.setdefault("".join(sorted(word)), []).append(word)
    return words


def _makeable(board):
    letters = sorted(tile.letter for tile in board)
    racks = {"".join(rack) for length in WORD_LENGTHS for rack in combinations(letters, length)}
    return sorted(word for rack in racks for word in _words_by_letters().get(rack, ()))


@dataclass
class Round:
    """`board` is as it lies at clean-up. `words` and `busts` are by seat, in the order of play."""

    board: Board
    words: dict[int, str]
    busts: dict[int, str]

    def letters(self, side):
        return Counter(tile.letter for tile in self.board if tile.side == side and tile.letter != LIGHTNING)

    @property
    def has_lightning(self):
        return any(tile.letter == LIGHTNING for tile in self.board)

    @property
    def fewest_touches(self):
        """One for each player, each letter spelled and each unused tile."""
        unused = self.letters("ivory").total() + self.has_lightning
        return len(self.words) + len(self.busts) + sum(map(len, self.words.values())) + unused


class Box:
    def __init__(self, players, seed):
        self.random = random.Random(f"{players} {seed}")
        self.pouch = list(board_of(UNOFFICIAL_SET.tiles))
        self.table = Table(players)
        self.seats = list(range(1, players + 1))

    def rounds(self):
        while self.table.play.phase == "drawing":
            yield self._round()

    def _round(self):
        self.random.shuffle(self.pouch)
        board = tuple(self.pouch.pop() for _ in range(full_draw(self.table.play)))
        self.table.drop(write_tiles(board))
        makeable = _makeable(board)
        order = self.random.sample(self.seats, len(self.seats))
        callers = len(order) - (self.random.random() < TIMEOUTS)
        words = dict(zip(order, self.random.sample(makeable, min(callers, len(makeable))), strict=False))
        busts = {seat: "timeout" if seat == order[-1] else "pass" for seat in order[len(words) :]}
        for seat, word in words.items():
            self.table.call(seat, word)
        for seat, cause in busts.items():
            self.table.bust(seat, cause)
        self.table.score(*words)
        self.pouch += [board[at] for at in self.table.play.round.recycled]
        return Round(self.table.play.round.board, words, busts)

    def cards(self):
        """Turn up everyone's cards, in seat order."""
        deck = self.random.sample(UNOFFICIAL_SET.cards, len(UNOFFICIAL_SET.cards))
        for seat in self.seats:
            values = tuple(deck.pop() for _ in range(self.table.play.seats[seat - 1].cards))
            self.table.send(c.RevealCards(values, seat=seat))
            yield from values


def type_round(pad, played, taps_doubles):
    """Someone who types every word on the keys, then the ivory tiles, and does what the pad asks if that is too few.

    With `taps_doubles`, they have read the pad's line about a letter that is orange twice, and tap it unasked.
    """
    for seat, word in played.words.items():
        pad.spell(NAMES[seat - 1], word)
    for seat, cause in played.busts.items():
        pad.player(NAMES[seat - 1]).tap("Out of time" if cause == "timeout" else "Passed")
    if not played.busts:
        pad.tap("Clean up")
    pad.keys(played.letters("ivory").elements())
    doubles = "".join((played.letters("orange") - pad.orange_letters()).elements())
    if taps_doubles:
        pad.keys(doubles.lower() + LIGHTNING * played.has_lightning)
    elif doubles or played.has_lightning:
        pad.tap("No more ivory tiles").keys(doubles)
        if played.has_lightning:
            pad.tap("Lightning was drawn")
    pad.score()


def type_game(pad, box, taps_doubles):
    """A whole game on the pad, up to its result. Returns the fewest touches that its rounds could have taken."""
    fewest = 0
    for played in box.rounds():
        type_round(pad, played, taps_doubles)
        fewest += played.fewest_touches
    for value in box.cards():
        pad.tap(str(value))
    pad.tap("Everyone agrees: confirm").sent()
    return fewest
