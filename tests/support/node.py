"""Running the pad's pure modules in Node, with no browser."""

import shutil
from types import SimpleNamespace

import msgspec

from games.selectors.documents import game_document
from tests.support.server import ROOT, required
from tests.support.table import NAMES


def beside_the_pad(script, folder):
    """Copy a script to where it can import the static files, laid out as the server serves them."""
    required(shutil.which("node"), "Node")
    for app in ("games", "web"):
        shutil.copytree(ROOT / app / "static", folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "kerflip/clock.js").write_text("export const now = Date.now;")  # the real one ticks on a page
    return shutil.copy(script, folder)


def document_of(table, actor=None):
    names = NAMES[: len(table.play.seats)]
    loaded = SimpleNamespace(game=table.game, row=SimpleNamespace(pk="game", notice=None), plain_names=names, name=str)
    return msgspec.to_builtins(game_document(loaded, actor))
