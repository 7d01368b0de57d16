"""The recipes of docs/architecture.md, followed as they are printed."""

import inspect
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from msgspec.structs import asdict, replace

from clubs.sentences import phrase
from eventlog.facts import Entry
from games.models import GameRow
from games.rules import creation, scoring
from games.rules.equipment import Settings
from games.rules.events import GameEvent
from games.rules.history import log_of
from games.rules.previews import points_ahead
from games.rules.proof import Disproved, prove
from games.selectors.documents import game_document
from games.selectors.loading import LoadedGame
from referee.selectors.groups import groups_of
from tests.support.table import REFEREE, Table

ROOT = Path(__file__).parents[3]


def printed_code(heading):
    section = (ROOT / "docs/architecture.md").read_text().partition(f"## {heading}\n")[2]
    return textwrap.dedent(re.search(r"```python\n(.*?) *```", section, re.DOTALL)[1])


class HouseSettings(Settings, frozen=True):
    long_word_bonus: int = 10


@pytest.fixture
def house_table(monkeypatch):
    addition = textwrap.indent(printed_code("Adding a house rule"), "    ")
    source = inspect.getsource(scoring.earnings).replace("    return [", f"{addition}    return [")
    namespace = dict(vars(scoring))
    exec(source, namespace)
    monkeypatch.setattr(scoring, "earnings", namespace["earnings"])
    table = Table()
    settings = HouseSettings(**asdict(table.game.setup.settings))
    table.game = replace(table.game, setup=replace(table.game.setup, settings=settings))
    return table.drop("NOSEHRATIL").call(1, "RELATION").call(2, "HORSE")


def test_under_a_house_rule_a_word_shows_what_it_then_scores(house_table):
    assert [points for _, points in points_ahead(house_table.game)] == [90, 35]
    loaded = LoadedGame(GameRow(pk="game"), house_table.game, "", ("Sue", "Bob"), ("Sue", "Bob"))
    shown = game_document(loaded, actor=None).calls[0]
    assert (shown.points, shown.working) == (90, "8 ivory × 10 + 10 for a long word")
    assert house_table.score(1, 2).points == [90, 35]


def test_old_games_verify_after_the_rules_version_is_raised(monkeypatch):
    logs = [log_of(Table(rules_version=n).example_round().game) for n in range(1, creation.RULES_VERSION + 2)]
    with pytest.raises(Disproved, match="unknown to this program"):
        prove(logs[-1])
    monkeypatch.setattr(creation, "RULES_VERSION", creation.RULES_VERSION + 1)
    assert {prove(log).points(1) for log in logs} == {40}


IMPORTS = """
from eventlog.texts import FreeText
from eventlog.facts import event
from games.rules.commands import COMMANDS, Command, Text
from games.rules.events import GameEvent
from games.rules.rulebook import DRAWING, REFEREE, rule
from games.rules.turn import Turn, reason_given
"""
USE = """
from games.rules.actions import actions
from games.rules.history import log_of
from games.rules.proof import prove
from tests.support import table as support

table = support.Table()
assert COMMANDS["inspections"] is Inspect
assert "inspections" in actions(table.game, support.REFEREE)
assert "inspections" not in actions(table.game, support.KEEPER)
with support.refused("referee_only"):
    table.send(Inspect("A tile is missing"))
table.referee(Inspect("A tile is missing")).drop("NOSEHRATIL")
assert "inspections" not in actions(table.game, support.REFEREE)
print(prove(log_of(table.game)).previous.entries[0].event.reason)
"""


def test_a_command_written_in_one_file_is_offered_permitted_and_verified():
    program = IMPORTS + printed_code("Adding a command") + USE
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed == "A tile is missing\n"


def test_a_new_event_has_a_sentence_and_a_place_in_the_audit_trail():
    class TilesInspected(GameEvent, frozen=True):
        type = "tiles_inspected"

    assert phrase(TilesInspected(), str) == "Tiles inspected"
    assert groups_of(Entry(2, 2, Table().now, REFEREE, TilesInspected())) == ["decisions"]
