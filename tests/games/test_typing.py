"""Whatever someone's habit at the pad, a round ends in the rules' score. scorekeeper.mjs is that someone."""

import copy
import json
import random
import string
import subprocess
from collections import Counter
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import msgspec
import pytest

from games.rules import commands as c
from games.rules.equipment import UNOFFICIAL_SET
from games.rules.tiles import LIGHTNING
from tests.support.box import Box, Round
from tests.support.node import beside_the_pad, document_of
from tests.support.table import Table

ROUNDS = 1000
SCOREKEEPER = Path(__file__).with_name("scorekeeper.mjs")
COMMANDS = {command.name: command for command in (c.Draw, c.CallWord, c.Bust, c.Score)}
SHORT = "Compare the orange tiles"


@dataclass(frozen=True)
class Habit:
    """The chances that an orange tile is tapped in the row, and that a second copy is marked in its word."""

    taps: float
    marks: float


HABITS = {"all keys": Habit(0, 0), "every orange tile tapped": Habit(1, 0), "a mixture": Habit(0.5, 0.5)}


@dataclass
class Case:
    before: Table
    played: Round
    after: Table


def seeded_cases():
    for seed in count():
        box = Box(2 + seed % 3, seed)
        before = copy.copy(box.table)
        for played in box.rounds():
            yield Case(before, played, copy.copy(box.table))
            before = copy.copy(box.table)


@pytest.fixture(scope="module")
def cases():
    return list(islice(seeded_cases(), ROUNDS))


def ways_of(played, habit, chance):
    """What the person keys unasked. A player may pick up an orange tile though an ivory one is there."""
    ivory = played.letters("ivory") + played.letters("orange")
    orange = Counter()
    words = []
    for seat, word in played.words.items():
        free = orange.copy()
        touches = []
        for letter in word:
            reuses = free[letter] > 0 and (not ivory[letter] or chance.random() < 0.2)
            (free if reuses else ivory)[letter] -= 1
            orange[letter] += not reuses
            taps = reuses and chance.random() < habit.taps
            marks = not reuses and chance.random() < habit.marks
            touches.append({"letter": letter, "taps": taps, "marks": marks})
        words.append({"seat": seat, "touches": touches})
    remembers_lightning = played.has_lightning and chance.random() < 0.5
    return {"words": words, "unused": [*ivory.elements(), *LIGHTNING * remembers_lightning], "checks": False}


def with_a_slip(ways, chance):
    """One wrong, missing or extra letter, in a word or among the unused tiles."""
    letter = chance.choice(string.ascii_uppercase)
    lists = [(word["touches"], {"letter": letter}) for word in ways["words"]]
    keyed, wrong = chance.choice([*lists, (ways["unused"], letter)])
    at = chance.randrange(len(keyed) or 1)
    keyed[at : at + 1] = chance.choice([[wrong], [], [wrong, *keyed[at : at + 1]]])
    return {**ways, "checks": True}


@pytest.fixture(scope="module")
def scorekeeper(tmp_path_factory):
    return beside_the_pad(SCOREKEEPER, tmp_path_factory.mktemp("static"))


def keep_score(scorekeeper, cases, every_ways):
    rounds = [
        {
            "game": document_of(case.before),
            "table": {
                "tiles": [tile.letter for tile in case.played.board],
                "words": list(case.played.words.items()),
                "busts": list(case.played.busts.items()),
            },
            "ways": ways,
        }
        for case, ways in zip(cases, every_ways, strict=True)
    ]
    asked = json.dumps({"inSet": UNOFFICIAL_SET.tiles, "rounds": rounds})
    node = subprocess.run(["node", scorekeeper], input=asked, capture_output=True, text=True, check=False)
    assert node.returncode == 0, node.stderr
    return json.loads(node.stdout)


def outcome_of(table):
    play = table.play
    tiles = sorted((tile.letter, tile.bonus, tile.side) for tile in play.round.board)
    words = [(call.seat, call.word) for call in play.round.calls]
    return table.points, [seat.cards for seat in play.seats], play.lightning, play.pouch, words, tiles


def assert_the_rules_score(cases, answers):
    for number, (case, answer) in enumerate(zip(cases, answers, strict=True)):
        story = f"Round {number}: {case.played}, after {answer['heard']}"
        assert answer["commands"], story
        table = copy.copy(case.before)
        for command in answer["commands"]:
            table.send(msgspec.convert(command["body"], COMMANDS[command["name"]]))
        assert outcome_of(table) == outcome_of(case.after), story


def times_heard(answers, text):
    return sum(any(text in line for line in answer["heard"]) for answer in answers)


@pytest.mark.parametrize("habit", HABITS)
def test_every_habit_ends_in_the_rules_score_with_no_look_at_the_result(scorekeeper, cases, habit):
    chance = random.Random(habit)
    answers = keep_score(scorekeeper, cases, [ways_of(case.played, HABITS[habit], chance) for case in cases])
    assert_the_rules_score(cases, answers)
    assert times_heard(answers, SHORT) > 200
    assert times_heard(answers, "too many") == times_heard(answers, "No word here flips") == 0


@pytest.mark.parametrize("habit", HABITS)
def test_the_pads_questions_lead_from_a_slip_to_the_rules_score(scorekeeper, cases, habit):
    chance = random.Random(habit)
    answers = keep_score(
        scorekeeper, cases, [with_a_slip(ways_of(case.played, HABITS[habit], chance), chance) for case in cases]
    )
    assert_the_rules_score(cases, answers)
    for question in ("too many", "The table has no", "No word here flips", "too short"):
        assert times_heard(answers, question) > 10, question
