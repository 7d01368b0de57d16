"""The pad's pure steps, in Node, against the real rules. The journal goes through JSON at each step, as at a reload."""

import json
import random
import re
import subprocess
from pathlib import Path

import msgspec
import pytest

from games.rules import commands as c
from games.rules.backlogs import Report, WaitingRound
from games.rules.commands import COMMANDS
from games.rules.history import log_of
from tests.support.node import beside_the_pad, document_of
from tests.support.table import KEEPER, Table

MOMENT = {"at": 1_800_000_000_000, "offline": True}
WORDS = ["NOSE", "HORSE", "TRAIL", "RAT"]


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    script = beside_the_pad(Path(__file__).with_name("sync.mjs"), tmp_path_factory.mktemp("static"))
    with subprocess.Popen(["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def call(name, *args):
            print(json.dumps([name, *args]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield call


def draft_of(word, tiles):
    """Sue calls the word, and Bob passes."""
    rest = list("NOSEHRATILCD"[:tiles])
    for letter in word:
        rest.remove(letter)
    turns = [{"seat": 1, "letters": laid(word)}, {"seat": 2, "letters": [], "bust": "pass"}]
    return {"turns": turns, "rest": laid(rest), "hand": None, "caret": 0}


def laid(letters):
    return [{"letter": letter, "bonus": 0, "laid": True} for letter in letters]


class Pad:
    """Carries out the actions, on a server that counts each key once and checks the version."""

    def __init__(self, node):
        self.node = node
        self.table = Table()
        self.answers = {}
        self.keys = 0
        self.journal = node("blankJournal", "tab")
        self.hear()

    @property
    def live(self):
        return document_of(self.table, KEEPER)

    @property
    def words(self):
        return [entry.event.word for entry in log_of(self.table.game) if entry.event.type == "word_scored"]

    @property
    def aside(self):
        return [re.search("[A-Z]{3,}", line)[0] for each in self.journal["aside"] for line in each["lines"]]

    def events(self, after):
        entries = log_of(self.table.game)[after:]
        return [
            {"seq": e.seq, "hash": f"#{e.seq}", "type": e.event.type, "data": msgspec.to_builtins(e.event)}
            for e in entries
        ]

    def apply(self, step, *args):
        self.journal = self.node(step, self.journal, *args)
        return self

    def hear(self, live=None):
        return self.apply("follow", {"live": live or self.live, "events": [], "moment": MOMENT, "ahead": 0})

    def type(self, word):
        return self.apply("typeDraft", draft_of(word, self.node("shownIn", self.journal)["draw_size"]))

    def score(self, *words):
        for word in words:
            self.type(word).apply("scoreRound", MOMENT)
        return self

    def serve(self, posting):
        version = self.table.game.version
        if posting["key"] not in self.answers and posting["version"] == version:
            for command in posting["commands"]:
                self.table.send(msgspec.convert(command["body"], COMMANDS[command["name"]]))
            self.answers[posting["key"]] = self.events(version)[0]
        return self.answers.get(posting["key"])

    def step(self, lose=None):
        action = self.node("nextAction", self.journal, self.live)
        if action["type"] == "read":
            action = self.node("actionAfterReading", self.journal, self.live, self.events(action["after"]))
        if action["type"] == "change":
            self.journal = action["journal"]
        elif action["type"] == "prepare":
            self.keys += 1
            posting = {"key": self.keys, "version": self.table.game.version, "commands": action["commands"]}
            self.apply("prepared", self.live, posting)
        elif action["type"] == "post" and lose != "request":
            event = self.serve(action["posting"])
            if lose != "answer":
                self.apply("accepted", event, self.live) if event else self.apply("refused")
        return action["type"]

    def sync(self):
        """Say why it went no further."""
        for _ in range(100):
            if not self.journal["queue"]:
                return "sent"
            if (action := self.step()) not in ("change", "prepare", "post"):
                return action
        raise AssertionError("The queue never empties.")


@pytest.fixture
def pad(node):
    return Pad(node)


@pytest.mark.parametrize("seed", range(20))
def test_each_round_counts_once_and_in_order_whatever_is_lost(pad, seed):
    luck = random.Random(seed)
    words = luck.choices(WORDS, k=5)
    for word in words:
        pad.score(word)
        for _ in range(luck.randrange(5)):
            pad.step(lose=luck.choice([None, "request", "answer"]))
            if luck.random() < 0.3:
                pad.table.referee(c.Adjust(seat=2, points=1, reason="Recount"))
            if luck.random() < 0.5:
                pad.hear()
    assert pad.sync() == "sent"
    assert pad.words == words


def test_undo_takes_an_unsent_round_back_to_the_keys(pad):
    pad.score("NOSE", "HORSE").apply("unrecord").sync()
    assert pad.words == ["NOSE"]
    pad.apply("scoreRound", MOMENT).sync()
    assert pad.words == ["NOSE", "HORSE"]


def test_a_round_that_the_server_may_have_is_taken_back_only_by_a_rewind(pad):
    pad.score("NOSE").step()
    pad.step(lose="answer")
    assert pad.node("unrecord", pad.journal) == pad.journal
    pad.apply("takeRoundBack", MOMENT).sync()
    assert pad.table.points == [0, 0]
    pad.apply("scoreRound", MOMENT).sync()
    assert pad.table.points == [40, 0]


def test_a_round_that_another_pad_has_sent_is_not_sent_again(pad):
    pad.score("NOSE", "RAT").table.drop("NOSEHRATIL").call(1, "NOSE").bust(2).score(1)
    assert pad.sync() == "sent"
    assert pad.words == ["NOSE", "RAT"]


@pytest.mark.parametrize(
    ("mend", "words", "aside"),
    [("leaveRoundOut", ["RAT", "TRAIL"], ["NOSE"]), ("sendAfterServers", ["NOSE", "RAT", "TRAIL"], [])],
)
def test_when_the_game_has_moved_on_the_queue_stops_and_mending_loses_nothing(pad, mend, words, aside):
    pad.score("NOSE", "RAT").type("TRAIL").table.drop("NOSEHRATIL").call(1, "HORSE").bust(2).score(1)
    assert pad.sync() == "stop"
    pad.apply(mend, pad.live).apply("scoreRound", MOMENT).sync()
    assert (pad.words, pad.aside) == (["HORSE", *words], aside)


def test_later_rounds_wait_while_a_refused_one_is_fixed(pad):
    pad.score("NOSE", "RAT").apply("fixRound", pad.live).apply("resumeParked")
    assert pad.journal["queue"] == []
    pad.score("HORSE").apply("resumeParked").sync()
    assert pad.words == ["HORSE", "RAT"]


def test_after_time_the_referee_says_how_many_waiting_rounds_count(pad):
    pad.score("NOSE", "RAT", "TRAIL").table.referee(c.CallTime(reason="Time"))
    assert pad.sync() == "ask"
    pad.apply("markAsked", {"version": pad.table.game.version, "rounds": 3})
    pad.table.send(Report((WaitingRound(pad.table.now, "", ()),) * 3))
    assert pad.sync() == "wait"
    pad.table.rule("2")
    assert pad.sync() == "sent"
    assert (pad.words, pad.aside) == (["NOSE", "RAT"], ["TRAIL"])


def test_a_restored_server_gets_what_it_lost_before_what_was_waiting(pad):
    pad.score("NOSE").sync()
    backup = pad.table.game
    pad.score("RAT").sync()
    pad.score("TRAIL").step()
    pad.table.game = backup
    pad.apply("resendLost", pad.live, [pad.journal["sent"][-1]["hash"]]).sync()
    assert pad.words == ["NOSE", "RAT", "TRAIL"]


def test_rounds_of_a_void_game_stay_to_be_read(pad):
    pad.score("NOSE", "RAT").table.referee(c.Void("Wrong table"))
    pad.sync()
    assert (pad.words, pad.aside) == ([], ["NOSE", "RAT"])


def test_rounds_of_the_last_game_stay_to_be_read_and_never_reach_the_next(pad):
    pad.score("NOSE").type("RAT").hear({**pad.live, "id": "next"})
    assert (pad.journal["queue"], pad.journal["drafts"], pad.aside) == ([], {}, ["NOSE", "RAT"])


def test_a_protests_grounds_are_not_stored_once_the_game_is_over(pad):
    protest = {"name": "protests", "body": {"seat": 1, "note": "Annika peeked"}}
    pad.score("NOSE").sync()
    pad.table.referee(c.End("Late")).referee(c.Confirm())
    pad.hear().apply("enqueue", {"commands": [protest], **MOMENT})
    assert "Annika" in json.dumps(pad.node("withoutNames", pad.journal))
    assert pad.sync() == "sent"
    assert "Annika" not in json.dumps(pad.node("withoutNames", pad.journal))


def test_a_journal_that_the_second_release_stored_opens_and_counts_once(pad):
    def entry(word, tiles):
        commands = [
            {"name": "draws", "body": {"tiles": tiles}},
            {"name": "calls", "body": {"seat": 1, "word": word}},
            {"name": "busts", "body": {"seat": 2, "cause": "pass"}},
            {"name": "scores", "body": {"seat": 1}},
        ]
        return {"commands": commands, "at": 1, "offline": True}

    first = entry("NOSE", "NOSEHRATIL")
    first["posting"] = {"key": "old", "version": 1, "commands": first["commands"]}
    stored = {"owner": "closed", "keeper": "p1", "base": pad.live, "queue": [first, entry("RAT", "NOSEHRATIL")]}
    stored |= {"tileSet": None, "parked": None, "overruled": False, "asked": None, "lastTyped": None, "ahead": 0}
    stored |= {"sent": [], "drafts": {}, "cards": {}, "flips": [], "advice": [], "aside": [], "messageRead": ""}
    pad.serve(first["posting"])
    pad.journal = pad.node("takenOver", pad.node("blankJournal", "new"), stored, None)
    assert (pad.journal["owner"], pad.journal["keeper"]) == ("new", "p1")
    assert pad.hear().score("TRAIL").sync() == "sent"
    assert pad.words == ["NOSE", "RAT", "TRAIL"]
