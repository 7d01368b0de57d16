"""After any mix of rulings, protests, corrections and rewinds, a game is as if it had been ruled rightly at once."""

import random
from collections import Counter
from typing import NamedTuple

from games.rules import commands as c
from games.rules.equipment import UNOFFICIAL_SET, TileSet
from games.rules.history import log_of, moments, steps
from games.rules.proof import prove
from games.rules.protests import Protest
from games.rules.tiles import board_of, write_tiles
from tests.support.table import Table

GAMES = 300
ROUNDS = 4


class TrueRound(NamedTuple):
    """What really happened. `words` are in the order called, and `challenges` has each challenger and right verdict."""

    tiles: str
    words: dict
    challenges: dict
    first_two_tied: bool
    penalised: int | None


def true_round(luck, seats, lightning):
    letters = luck.choices("AEENRST", k=(10 if len(seats) == 2 else 12) - lightning)
    callers = luck.sample(seats, len(seats) - (luck.random() < 0.2))
    words = {seat: "".join(luck.sample(letters, 4 + place)) for place, seat in enumerate(callers)}
    challenges = {
        seat: (luck.choice([other for other in seats if other != seat]), luck.random() < 0.5)
        for seat in callers
        if luck.random() < 0.4
    }
    tiles = "".join(letter + luck.choice(["", "", "", "1", "2"]) for letter in letters) + "*" * lightning
    penalised = luck.choice(callers) if luck.random() < 0.1 else None
    return TrueRound(tiles, words, challenges, len(callers) > 1 and luck.random() < 0.3, penalised)


def choice_of(valid):
    return "valid" if valid else "invalid"


class MessyGame:
    def __init__(self, seed):
        self.luck = luck = random.Random(seed)
        self.seats = list(range(1, luck.randint(2, 4) + 1))
        self.tile_set = TileSet(UNOFFICIAL_SET.tiles, UNOFFICIAL_SET.cards[: luck.choice([6, 22])])
        with_lightning = luck.randrange(ROUNDS)
        self.truth = [true_round(luck, self.seats, number == with_lightning) for number in range(ROUNDS)]
        self.table = Table(len(self.seats), tile_set=self.tile_set, official=luck.random() < 0.5)
        self.done = Counter()
        self.put_right = set()

    def slips(self):
        return self.luck.random() < 0.3

    def play(self):
        while self.table.play.phase != "drawing" or self.table.play.round.number < ROUNDS:
            self.play_on()
            if self.luck.random() < 0.1:
                self.put_one_right()
            if self.luck.random() < 0.05 and self.done["rewinds"] < 4:
                self.rewind()
        if self.luck.random() < 0.5:
            self.finish()
        while self.put_one_right():
            pass
        return self

    def play_on(self):
        table, play = self.table, self.table.play
        if play.phase == "drawing":
            tiles = self.truth[play.round.number].tiles
            return table.drop(tiles.replace("2", "") if self.slips() else tiles)
        true = self.truth[play.round.number - 1]
        if play.holds:
            return table.rule(self.luck.choice([each for each in play.holds[0].options if each != "redraw"]))
        if play.phase == "calling":
            return self.call(true)
        if true.penalised and not play.round.bust_of(true.penalised) and play.open_call is play.round.calls[0]:
            return table.referee(c.Bust("penalty", "Peeked", seat=true.penalised))
        seat = play.open_call.seat
        return table.challenge(true.challenges[seat][0], seat) if seat in true.challenges else table.score(seat)

    def call(self, true):
        play = self.table.play
        due = [seat for seat in true.words if seat in play.silent]
        if not due:
            return self.table.bust(play.silent[0])
        tied = true.first_two_tied and len(play.round.calls) == 1
        seat = self.luck.choice(due) if self.slips() and not true.first_two_tied else due[0]
        word = true.words[seat]
        typed = word[1:] if self.slips() else word
        return self.table.call(seat, word if typed in self.words_besides(true, seat) else typed, tied=tied)

    def words_besides(self, true, seat):
        return [part for other, word in true.words.items() if other != seat for part in (word, word[1:])]

    def rewind(self):
        """To any earlier moment, struck out or not."""
        game = self.table.game
        target = self.luck.choice(list(moments(game.previous)))
        self.table.referee(c.Rewind(target.version, "Mistaken"))
        goes_back = any(target.trail is step.earlier for step in steps(game))
        whole = [played.number for played in target.play.rounds if not target.play.is_in_play(played)]
        self.put_right = {each for each in self.put_right if goes_back and each[0] in whole}
        self.done["rewinds"] += 1

    def finish(self):
        self.table.referee(c.End("The hall closes"))
        for number, seat in enumerate(self.table.play.seats, 1):
            self.table.send(c.RevealCards(tuple(self.luck.choices([0, 5, 20], k=seat.cards)), seat=number))
        self.table.send(c.Confirm())

    def put_one_right(self):
        play = self.table.play
        over = [played for played in play.rounds if not play.is_in_play(played)]
        remedies = [each for played in over for each in self.remedies(played, self.truth[played.number - 1])]
        if remedies:
            self.luck.choice(remedies)()
        return bool(remedies)

    def remedies(self, played, true):
        if write_tiles(played.board) != true.tiles:
            yield lambda: self.correct(played, tiles=true.tiles)
        for call in played.calls:
            verdict = played.verdict_on(call)
            right = verdict and true.challenges[call.seat][1]
            if call.word != true.words[call.seat]:
                slip = {"seat": call.seat, "word": true.words[call.seat]}
                yield lambda slip=slip, right=right: self.correct(played, right, **slip)
            elif verdict and played.is_valid(verdict) != right:
                yield lambda case=verdict.case: self.protest(played, case)
        if played.callers == tuple(true.words):
            return
        if played.ties and played.ties[0].order != tuple(true.words)[:2] and self.luck.random() < 0.7:
            yield lambda: self.protest(played, played.calls[0].tie)
        else:
            yield lambda: self.correct(played, order=tuple(true.words))

    def correct(self, played, valid=None, **slip):
        self.note(played.number, "correction", *slip, slip.get("seat"))
        table = self.table
        send = table.referee if table.game.phase == "finished" or self.slips() else table.send
        send(c.Correct(of_round=played.number, reason="A slip", **slip))
        self.done["corrections"] += 1
        for case in table.game.requests:
            table.referee(c.Rule(case.id, "accepted" if "accepted" in case.options else choice_of(valid)))
            self.done["requests"] += 1

    def note(self, *remedy):
        assert remedy not in self.put_right, "What was put right has not stayed right."
        self.put_right.add(remedy)

    def protest(self, played, case):
        self.note(played.number, "protest", case)
        self.table.send(Protest(case, seat=1))
        self.table.referee(c.Rule(self.table.game.protests[0].id, "reversed", "Mistaken"))
        self.done["reversals"] += 1

    def ruled_rightly(self):
        """A word is challenged only if it was in the messy game, where its caller may have bust before it opened."""
        table = Table(len(self.seats), tile_set=self.tile_set)
        for true, played in zip(self.truth, self.table.play.rounds, strict=True):
            table.drop(true.tiles)
            for seat in self.seats:
                if seat not in true.words:
                    table.bust(seat)
            for seat, word in true.words.items():
                table.call(seat, word)
            if any(bust.cause == "penalty" for bust in played.busts):
                table.referee(c.Bust("penalty", "Peeked", seat=true.penalised))
            while call := table.play.open_call:
                if any(verdict.seat == call.seat for verdict in played.verdicts):
                    challenger, valid = true.challenges[call.seat]
                    table.challenge(challenger, call.seat).rule(choice_of(valid))
                else:
                    table.score(call.seat)
        return table


def holdings(table):
    return table.points, [seat.cards for seat in table.play.seats], table.play.lightning


def test_points_cards_and_lightning_are_those_of_the_same_play_ruled_rightly_at_once():
    done = Counter()
    for seed in range(GAMES):
        messy = MessyGame(seed).play()
        table = messy.table
        assert holdings(table) == holdings(messy.ruled_rightly()), f"seed {seed}"
        swept = sum(len(played.swept) for played in table.play.rounds)
        assert table.play.pouch + swept + bool(table.play.lightning) == len(board_of(UNOFFICIAL_SET.tiles))
        if seed % 10 == 0:
            assert prove(log_of(table.game)).play == table.play
        done += messy.done
    assert min(done[kind] for kind in ("rewinds", "corrections", "requests", "reversals")) > GAMES / 2
