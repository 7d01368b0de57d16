"""The touches that whole games take on the score pad, in Chromium, against the least that a full record can take."""

import gzip
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from statistics import mean, median
from typing import Any

from playwright.sync_api import Browser, expect, sync_playwright

from benchmarks.report import ms, p99, row
from benchmarks.setups import Setup
from games.rules import commands as c
from games.rules.ending import full_draw
from games.rules.equipment import UNOFFICIAL_SET
from games.rules.places import result_of
from games.rules.tiles import Board, Tile, board_of, write_tiles
from tests.support.pad import Pad
from tests.support.server import chromium_program
from tests.support.table import NAMES, Table

TARGET = 1.15
PHONE = {"width": 360, "height": 640}
WORD_LIST = Path(__file__).parents[1] / "clubs/data/default-words.txt.gz"
WORD_LENGTHS = range(3, 7)
TIMEOUTS = 0.1  # of rounds

WATCH = """() => {
    window.watched = { touches: 0, scrolled: false, keySeconds: [] };
    let landed = 0;
    addEventListener("pointerdown", () => { landed = performance.now(); }, { capture: true });
    addEventListener("pointerdown", ({ target }) => {
        watched.touches += 1;
        const boxes = [document.documentElement, document.querySelector("main")];
        watched.scrolled ||= boxes.some((box) => box.scrollHeight > box.clientHeight);
        if (target.closest("[data-repeats]")) watched.keySeconds.push((performance.now() - landed) / 1000);
    });
}"""


@dataclass
class Count:
    touches: int
    least: int
    key_seconds: list[float]
    scrolled: bool


@cache
def _words_by_letters() -> dict[str, list[str]]:
    words: dict[str, list[str]] = {}
    for word in gzip.decompress(WORD_LIST.read_bytes()).decode().upper().split():
        words.setdefault("".join(sorted(word)), []).append(word)
    return words


def _makeable(board: Board) -> list[str]:
    letters = sorted(tile.letter for tile in board)
    racks = {"".join(rack) for length in WORD_LENGTHS for rack in combinations(letters, length)}
    return sorted(word for rack in racks for word in _words_by_letters().get(rack, ()))


class Box:
    """A seeded game with the default set. The rules say what it comes to, and the pad is to agree."""

    def __init__(self, players: int, seed: int, pad: Any) -> None:
        self.random = random.Random(f"{players} {seed}")
        self.pouch: list[Tile] = list(board_of(UNOFFICIAL_SET.tiles))
        self.table: Any = Table(players)
        self.seats = list(range(1, players + 1))
        self.pad = pad
        self.least = 0

    def play(self) -> None:
        while self.table.play.phase == "drawing":
            self._round()
        deck = self.random.sample(UNOFFICIAL_SET.cards, len(UNOFFICIAL_SET.cards))
        for seat in self.seats:
            values = tuple(deck.pop() for _ in range(self.table.play.seats[seat - 1].cards))
            self.table.send(c.RevealCards(values, seat=seat))
            for value in values:
                self.pad.tap(str(value))
        self.pad.tap("Everyone agrees: confirm").sent()

    def _round(self) -> None:
        self.random.shuffle(self.pouch)
        board = tuple(self.pouch.pop() for _ in range(full_draw(self.table.play)))
        self.table.drop(write_tiles(board))
        makeable = _makeable(board)
        order = self.random.sample(self.seats, len(self.seats))
        callers = len(order) - (self.random.random() < TIMEOUTS)
        words = self.random.sample(makeable, min(callers, len(makeable)))
        ivory = Counter(tile.letter for tile in board)
        for seat, word in zip(order, words, strict=False):
            self.table.call(seat, word)
            self.pad.spell(NAMES[seat - 1], "".join(self._take(ivory, letter) for letter in word))
        for seat in order[len(words) :]:
            cause = "timeout" if seat == order[-1] else "pass"
            self.table.bust(seat, cause)
            self.pad.player(NAMES[seat - 1]).tap("Out of time" if cause == "timeout" else "Passed")
        if len(words) == len(order):
            self.pad.tap("Clean up" if ivory.total() else "Score the round")
        self.pad.keys(ivory.elements())
        self.table.score(*order[: len(words)])
        self.pouch += [board[at] for at in self.table.play.round.recycled]
        self.least += len(order) + sum(map(len, words)) + ivory.total()

    @staticmethod
    def _take(ivory: Counter[str], letter: str) -> str:
        if not ivory[letter]:
            return letter.lower()
        ivory[letter] -= 1
        return letter


@contextmanager
def _chromium() -> Iterator[Browser]:
    program = chromium_program()
    with sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP hall.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


def _count(browser: Browser, club: Any, players: int, seed: int) -> Count:
    game = club.game(*NAMES[:players])
    page = browser.new_page(viewport={"width": PHONE["width"], "height": PHONE["height"]}, has_touch=True)
    page.goto(f"http://hall.test:{club.server.port}/pad#{game.tokens['table']}")
    page.evaluate(WATCH)
    box = Box(players, seed, Pad(page))
    box.play()
    expect(page.get_by_text("Final places")).to_be_visible()
    totals = tuple(seat["total"] for seat in game.state()["seats"])
    if totals != result_of(box.table.game).totals:
        raise AssertionError(f"With {players} players and seed {seed}, the pad recorded another game: {totals}.")
    watched = page.evaluate("watched")
    page.close()
    return Count(watched["touches"], box.least, watched["keySeconds"], watched["scrolled"])


def _ratio(counts: list[Count]) -> float:
    return mean(count.touches / count.least for count in counts)


def _touches_row(setup: str, counts: list[Count], target: str = "") -> None:
    touches = f"{mean(count.touches for count in counts):.0f} touches"
    least = f"{mean(count.least for count in counts):.0f}, the least"
    row("a whole game on the pad", setup, touches, least, _ratio(counts), target)


def measure(folder: Path, tiny: bool) -> bool:
    """Whether the target is met. A tiny run plays only one game, of three players."""
    sizes = [3] if tiny else [2, 3, 4]
    seeds = range(1 if tiny else 4)
    every: list[Count] = []
    with Setup("SQLite").running(folder) as (server,), _chromium() as browser:
        club = server.new_club()
        for players in sizes:
            counts = [_count(browser, club, players, seed) for seed in seeds]
            _touches_row(f"{players} players", counts)
            every += counts
    _touches_row(f"all {len(every)} games", every, f"at most {TARGET}")
    key_seconds = [seconds for count in every for seconds in count.key_seconds]
    row(
        "a key, to a laid-out screen",
        "median; p99",
        f"{ms(median(key_seconds))}; {ms(p99(key_seconds))}",
        "a frame: 16.7 ms",
    )
    scrolled = any(count.scrolled for count in every)
    row(
        "the pad fits a phone",
        f"{PHONE['width']}×{PHONE['height']}",
        "no" if scrolled else "yes",
        target="no scrolling",
    )
    return _ratio(every) <= TARGET and not scrolled
