"""Whether a page can be read: no number wraps, nothing is cut off or out of order, and nothing scrolls sideways."""

import os
import re
from pathlib import Path

SCREENS = {
    "small-phone": {"width": 360, "height": 640},
    "large-phone": {"width": 412, "height": 915},
    "projector": {"width": 1024, "height": 768},
    "laptop": {"width": 1366, "height": 768},
}
A4 = {"width": 703, "height": 1032}  # inside margins of 12 mm
A4_ON_ITS_SIDE = {"width": A4["height"], "height": A4["width"]}

_MEASURE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_SETTLE = """async () => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    for (const animation of document.getAnimations()) animation.cancel();
    await document.fonts.ready;
}"""
_PRINTS_ON_ITS_SIDE = """() => [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])
    .some((rule) => rule instanceof CSSPageRule && rule.cssText.includes("landscape"))"""


def faults_of(page):
    """At its present size."""
    return page.evaluate(_MEASURE)


class Proofreader:
    """Gathers the faults of many pages, so that one run shows them all. SCREENSHOTS names a folder for pictures."""

    def __init__(self):
        self.faults = {}

    def read(self, page, name):
        """On every screen, and on paper if it has a button to print it."""
        before = page.viewport_size
        page.evaluate(_SETTLE)
        for screen, size in SCREENS.items():
            self._read_at(page, name, screen, size)
        if page.locator("[data-print]").count():
            page.emulate_media(media="print")
            self._read_at(page, name, "paper", A4_ON_ITS_SIDE if page.evaluate(_PRINTS_ON_ITS_SIDE) else A4)
            page.emulate_media(media="null")
        page.set_viewport_size(before)

    def _read_at(self, page, name, screen, size):
        page.set_viewport_size(size)
        for fault in faults_of(page):
            self.faults.setdefault(f"{name}: {fault}", []).append(screen)
        if folder := os.environ.get("SCREENSHOTS"):
            file = re.sub(r"\W+", "-", f"late {name[:120]} {screen}")
            page.screenshot(path=Path(folder) / f"{file}.png", full_page=True)

    def report(self):
        return "\n".join(f"{fault} ({', '.join(screens)})" for fault, screens in self.faults.items())
