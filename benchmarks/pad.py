"""The touches that whole games take on the score pad, in Chromium, against the least that a full record can take."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

from playwright.sync_api import Browser, expect, sync_playwright

from benchmarks.report import ms, p99, row
from benchmarks.setups import Setup
from games.rules.places import result_of
from tests.support.box import Box, type_game
from tests.support.pad import Pad
from tests.support.server import chromium_program
from tests.support.table import NAMES

TARGET = 1.25
PHONE = {"width": 360, "height": 640}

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


@contextmanager
def _chromium() -> Iterator[Browser]:
    program = chromium_program()
    with sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP hall.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


def _count(browser: Browser, club: Any, players: int, seed: int, taps_doubles: bool) -> Count:
    game = club.game(*NAMES[:players])
    page = browser.new_page(viewport={"width": PHONE["width"], "height": PHONE["height"]}, has_touch=True)
    page.goto(f"http://hall.test:{club.server.port}/pad#{game.tokens['table']}")
    page.evaluate(WATCH)
    box = Box(players, seed)
    least = type_game(Pad(page), box, taps_doubles)
    expect(page.get_by_text("Final places")).to_be_visible()
    totals = tuple(seat["total"] for seat in game.state()["seats"])
    if totals != result_of(box.table.game).totals:
        raise AssertionError(f"With {players} players and seed {seed}, the pad recorded another game: {totals}.")
    watched = page.evaluate("watched")
    page.close()
    return Count(watched["touches"], least, watched["keySeconds"], watched["scrolled"])


def _ratio(counts: list[Count]) -> float:
    return mean(count.touches / count.least for count in counts)


def _touches_row(setup: str, counts: list[Count], target: str = "") -> None:
    touches = f"{mean(count.touches for count in counts):.0f} touches"
    least = f"{mean(count.least for count in counts):.0f}, the least"
    row("a whole game on the pad", setup, touches, least, _ratio(counts), target)


def measure(folder: Path, tiny: bool) -> bool:
    """Whether the target is met. Every word is typed on the keys. A tiny run has only one game, of three players."""
    sizes = [3] if tiny else [2, 3, 4]
    seeds = range(1 if tiny else 4)
    every: list[Count] = []
    with Setup("SQLite").running(folder) as (server,), _chromium() as browser:
        club = server.new_club()
        for players in sizes:
            counts = [_count(browser, club, players, seed, taps_doubles=True) for seed in seeds]
            _touches_row(f"{players} players", counts)
            every += counts
        asked = [_count(browser, club, players, seed, taps_doubles=False) for players in sizes for seed in seeds]
    _touches_row(f"all {len(every)} games", every, f"at most {TARGET}")
    _touches_row("waiting to be asked", asked)
    key_seconds = [seconds for count in every for seconds in count.key_seconds]
    row(
        "a key, to a laid-out screen",
        "median; p99",
        f"{ms(median(key_seconds))}; {ms(p99(key_seconds))}",
        "a frame: 16.7 ms",
    )
    scrolled = any(count.scrolled for count in every + asked)
    row(
        "the pad fits a phone",
        f"{PHONE['width']}×{PHONE['height']}",
        "no" if scrolled else "yes",
        target="no scrolling",
    )
    return _ratio(every) <= TARGET and not scrolled
