"""The pad's preview module gives just what the rules give, after every command of thousands of seeded rounds."""

import json
import random
import shutil
import subprocess
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import msgspec
import pytest

from games.rules import commands as c
from games.rules.backlogs import Report, WaitingRound
from games.rules.beginnings import Begin
from games.rules.ending import full_draw
from games.rules.equipment import UNOFFICIAL_SET, TileSet
from games.rules.places import total_of
from games.rules.rewinds import before_drop
from games.rules.tiles import spell
from games.selectors.documents import game_document
from tests.support.server import ROOT, required
from tests.support.table import NAMES, Table

GAMES = 250
PREVIEW = ROOT / "games/static/games/pad/preview.js"
# Few letters, and any bonus on any of them, so that words often have a choice of tiles.
LETTERS = "AAEENRST"

# Previews each command on its own last answer, as a pad with no connection does.
SCRIPT = f"""
import {{ readFileSync }} from "node:fs";
import {{ preview }} from {json.dumps(PREVIEW.as_uri())};
const answers = JSON.parse(readFileSync(0, "utf8")).map((steps) => {{
    let game;
    return steps.map((step) => {{
        game = step.command ? preview(game, [step.command]) : step.game;
        return game;
    }});
}});
process.stdout.write(JSON.stringify(answers));
"""


def previewed_part(game):
    fields = ("phase", "round", "pouch", "deck", "draw_size", "board", "recycled", "swept", "lightning_taken_by")
    leavers = sum(seat["forfeited"] for seat in game["seats"])
    return {
        **{field: game[field] for field in (*fields, "ended_by")},
        "calls": [[call[each] for each in ("seat", "word", "status", "points", "cards")] for call in game["calls"]],
        "open": [call["positions"] for call in game["calls"] if call["status"] == "open"],
        "seats": [
            [seat[each] for each in ("points", "cards", "lightning", "bust", "forfeited", "total")]
            for seat in game["seats"]
        ],
        "places": [seat["place"] for seat in game["seats"] if leavers < 2 or not seat["forfeited"]],
        "cases": [[case["kind"], case["seats"]] for case in game["cases"]],
    }


class RandomGame:
    """Everything that a table can record with no connection."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        deck = UNOFFICIAL_SET.cards[: self.random.choice([3, 22])]
        self.table = Table(self.random.choice([2, 3, 4]), tile_set=TileSet(UNOFFICIAL_SET.tiles, deck))
        self.steps = [{"game": self.document()}]
        while self.table.game.phase != "finished":
            holds = self.table.play.holds
            self.decide(holds[0]) if holds else getattr(self, self.table.game.phase)()

    def document(self):
        names = NAMES[: len(self.table.play.seats)]
        row = SimpleNamespace(pk="game", notice=None)
        loaded = SimpleNamespace(game=self.table.game, row=row, plain_names=names, name=str)
        return json.loads(msgspec.json.encode(game_document(loaded, None)))

    def chance(self, percent):
        return self.random.randrange(100) < percent

    def send(self, command, by_referee=False):
        self.table.referee(command) if by_referee else self.table.send(command)
        body = msgspec.to_builtins(command)
        self.steps.append({"command": {"name": command.name, "body": body}, "game": self.document()})

    def hear(self):
        """What the pad does not preview, it learns from the server."""
        self.steps.append({"game": self.document()})

    def drawing(self):
        play = self.table.play
        if self.chance(2):
            self.send(c.Forfeit("Bus", seat=self.random.choice(play.active)))
        elif self.chance(1):
            self.send(c.End("Late"))
        elif self.chance(4) and not self.table.game.time_called:
            self.call_time()
        elif self.chance(3) and not play.penalties:
            self.penalise()
        elif not self.afterthought():
            tiles = [self.random.choice(LETTERS) + self.random.choice(["", "", "", "1", "2", "3"]) for _ in range(12)]
            if not play.lightning and self.chance(30):
                tiles[self.random.randrange(10)] = "*"
            self.send(c.Draw(tiles="".join(tiles[: full_draw(play)])))

    def call_time(self):
        if self.chance(50) and not self.table.game.begun:
            self.table.send(Begin())
        self.table.referee(c.CallTime(reason="Time"))
        if self.chance(50):
            self.table.send(Report((WaitingRound(self.table.now, "", ()),) * 2)).rule("2")
        self.hear()

    def penalise(self):
        if not self.table.game.begun:
            self.table.send(Begin())
        self.table.referee(c.Bust("penalty", "Peeked", seat=self.random.choice(self.table.play.active)))
        self.hear()

    def afterthought(self):
        """An appeal, or taking the round back."""
        appellants = [bust.seat for bust in self.table.play.round.busts if bust.appealable]
        if appellants and self.chance(20) and appellants[0] in self.table.play.active:
            self.send(c.Appeal(seat=appellants[0]))
            return True
        version = before_drop(self.table.game)
        if version and self.chance(10):
            self.send(c.Rewind(version))
            # The rules now show the round before, which the pad does not keep.
            self.steps[-1]["only_scores"] = True
            self.hear()
            return True
        return False

    def word(self):
        letters = [tile.letter for tile in self.table.play.round.board if tile.letter != "*"]
        taken = {call.word for call in self.table.play.round.calls}
        taken |= {word for _, word in self.table.play.round.disqualified}
        while (word := "".join(self.random.sample(letters, self.random.randint(3, 7)))) in taken:
            pass
        return word

    def calling(self):
        play = self.table.play
        seat = self.random.choice(play.silent)
        if not play.round.calls and self.chance(3):
            self.send(c.Redraw())
        elif self.chance(8):
            self.send(c.Bust("timeout" if len(play.silent) == 1 else "pass", seat=seat))
        elif self.chance(3):
            self.send(c.CallWord(self.word(), early=True, seat=seat))
        else:
            word = self.word() + ("Z" * seat if self.chance(4) else "")
            self.send(c.CallWord(word, tied=bool(play.round.calls) and self.chance(6), seat=seat))

    def scoring(self):
        play = self.table.play
        call = play.open_call
        opponent = self.random.choice([seat for seat in play.active if seat != call.seat])
        if self.chance(3):
            self.send(c.Help(call.word, (opponent,), seat=call.seat))
        elif self.chance(3):
            self.send(c.Help(self.word(), seat=call.seat))
        elif not spell(call.word, play.round.board):
            self.send(c.Bust("unmakeable", seat=call.seat))
        elif self.chance(12):
            self.send(c.Challenge(call.seat, seat=opponent))
        elif not self.afterthought():
            self.send(c.Score(seat=call.seat))

    def decide(self, case):
        play = self.table.play
        if case.kind == "tie" and play.silent and self.chance(70):
            self.send(c.CallWord(self.word(), tied=self.chance(50), seat=play.silent[0]))
        elif case.kind == "tie":
            self.send(c.Settle(case.id, self.random.choice(case.options)))
        else:
            choice = "upheld" if case.kind == "appeal" else self.random.choice(case.options)
            self.send(c.Rule(case.id, choice, "Checked"), by_referee=True)

    def revealing(self):
        if self.afterthought():
            return
        for seat in self.table.play.active:
            counted = self.chance(20)
            cards = self.random.randrange(8) if counted else self.table.play.seats[seat - 1].cards
            self.send(c.RevealCards(tuple(self.random.choices(range(21), k=cards)), counted, seat=seat))
        if self.chance(40):
            self.level_the_totals()
        self.send(c.Confirm())

    def level_the_totals(self):
        """Chance alone would seldom leave the places to the cards."""
        first, *others = self.table.play.active
        for seat in others[: self.random.randint(1, 3)]:
            if behind := total_of(self.table.game, first) - total_of(self.table.game, seat):
                self.table.referee(c.Adjust(seat=seat, points=behind, reason="Level"))
        self.hear()


def scores_part(game):
    seats = [[seat[each] for each in ("points", "cards", "lightning", "penalty_due")] for seat in game["seats"]]
    return {"seats": seats, **{field: game[field] for field in ("phase", "round", "pouch", "deck")}}


@pytest.fixture(scope="module")
def games():
    return [RandomGame(seed).steps for seed in range(GAMES)]


def test_the_seeded_games_reach_every_command_bust_and_ending(games):
    steps = [step for game in games for step in game]
    commands = Counter(step["command"]["name"] for step in steps if "command" in step)
    assert commands["draws"] > 2000
    assert len(commands) == 15
    assert min(commands.values()) > 10
    busts = {seat["bust"] for step in steps for seat in step["game"]["seats"]}
    assert busts == {None, "timeout", "pass", "challenge", "unhelped", "unmakeable", "penalty"}
    assert {game[-1]["game"]["ended_by"] for game in games} == {"pouch", "time", "decision", "forfeits"}


def test_the_seeded_games_end_level_both_with_as_many_cards_and_with_fewer(games):
    stayers = [[seat for seat in game[-1]["game"]["seats"] if not seat["forfeited"]] for game in games]
    level = [
        (one, other) for seats in stayers for one, other in combinations(seats, 2) if one["total"] == other["total"]
    ]
    shared = Counter(one["place"] == other["place"] for one, other in level)
    assert shared[True] > 5
    assert shared[False] > 5


def test_the_preview_gives_what_the_rules_give(games):
    required(shutil.which("node"), "Node")
    asked = [[{"command": step["command"]} if "command" in step else step for step in game] for game in games]
    node = ["node", "--input-type=module", "--eval", SCRIPT]
    answers = json.loads(
        subprocess.run(node, input=json.dumps(asked), capture_output=True, text=True, check=True).stdout
    )
    for seed, (steps, previews) in enumerate(zip(games, answers, strict=True)):
        for step, previewed in zip(steps, previews, strict=True):
            part = scores_part if step.get("only_scores") else previewed_part
            assert part(previewed) == part(step["game"]), f"Seed {seed}, after {step.get('command')}"
