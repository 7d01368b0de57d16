"""Whole games of legal and illegal commands, in both modes, with time as an input."""

import os
import random
from contextlib import suppress

import msgspec
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from eventlog.chain import checked_entries, seal
from eventlog.facts import Actor
from eventlog.refusals import Refusal
from games.rules import commands as c
from games.rules import decide, replay
from games.rules.actions import actions
from games.rules.dockets import dockets_of
from games.rules.events import GameRewound, PouchAdjusted
from games.rules.history import log_of, steps
from games.rules.proof import prove
from tests.support.candidates import candidates
from tests.support.table import KEEPER, REFEREE, WORDS, Table, seat


def snapshot(game):
    outside = (game.paused, game.voided, game.time_called, game.cases, game.adjusted, game.result)
    return msgspec.json.encode((game.version, game.play, outside))


ONWARD = ("draws", "calls", "scores", "acceptances", "cards", "confirmations", "rulings", "resumptions")
FATAL = ("voidings", "endings", "forfeits", "time-calls")


class Games(RuleBasedStateMachine):
    table = None

    @initialize(
        players=st.integers(2, 4),
        mode=st.sampled_from(["table", "table", "online"]),
        judge=st.sampled_from(["referee", "dictionary"]),
        official=st.booleans(),
        seed=st.integers(),
    )
    def begin(self, players, mode, judge, official, seed):
        self.luck = random.Random(seed)
        self.table = Table(players, mode, judge=judge, official=official, drop_seconds=seed % 2)
        self.senders = [REFEREE, *(map(seat, self.table.game.numbers) if mode == "online" else [KEEPER])]
        self.plays = {1: msgspec.json.encode(self.table.play)}

    def possible(self, actor, only=None):
        game = self.table.game
        for command in candidates(game, self.luck):
            if only is None or only(command):
                with suppress(Refusal):
                    yield command, decide(game, actor, command, self.table.world)

    def take(self, only):
        """Send one command that can succeed, every variant being as likely."""
        options = {}
        for actor in self.senders:
            for command, after in self.possible(actor, only):
                options.setdefault(command.variant, []).append(after)
        if options:
            self.table.game = self.luck.choice(options[self.luck.choice(sorted(options))])
            self.plays[self.table.game.version] = msgspec.json.encode(self.table.play)
            rewind = self.table.game.entries[-1].event  # unless a correction or a reversal outlived it
            if isinstance(rewind, GameRewound) and rewind.to in self.plays:
                assert self.plays[self.table.game.version] == self.plays[rewind.to]
        return bool(options)

    @rule(count=st.integers(1, 8))
    def play_on(self, count):
        for _ in range(count):
            self.take(lambda command: command.variant in ONWARD)

    @rule(count=st.integers(1, 4))
    def do_anything_legal(self, count):
        fatal = self.luck.random() < 0.15
        for _ in range(count):
            self.take(lambda command: fatal or command.name not in FATAL)

    @rule()
    def dispute(self):
        self.take(lambda command: command.variant in ("challenges", "appeals", "busts.timeout", "timers", "calls.tied"))

    @rule()
    def put_right(self):
        self.take(lambda command: command.variant in ("corrections", "protests"))

    @rule(seconds=st.sampled_from([1, 7, 16, 130]))
    def let_time_pass(self, seconds):
        self.table.wait(seconds)

    @invariant()
    def actions_lists_just_what_can_succeed_and_nothing_else_changes_the_game(self):
        before = snapshot(self.table.game)
        for actor in (self.luck.choice(self.senders), Actor("viewer", "v")):
            found = {}
            for command, _ in self.possible(actor):
                named = command.seats if isinstance(command, c.RaiseTie) else [getattr(command, "seat", None)]
                found.setdefault(command.variant, set()).update(filter(None, named))
            assert actions(self.table.game, actor) == {variant: sorted(seats) for variant, seats in found.items()}
        assert snapshot(self.table.game) == before

    @invariant()
    def tiles_and_cards_are_conserved(self):
        play = self.table.play
        assert play.deck >= 0
        assert play.deck + sum(each.cards for each in play.seats) == 22
        recounts = [step for step in steps(self.table.game) if isinstance(step.entries[0].event, PouchAdjusted)]
        if recounts and any(each.corrections or each.reversed_rulings for each in play.rounds):
            return  # a recount stands, whatever is put right before it
        found = sum(step.entries[0].event.pouch - step.before.play.pouch for step in recounts)
        in_play = len(play.round.board) - bool(play.round.lightning) if play.phase in ("calling", "scoring") else 0
        swept = sum(len(each.swept) for each in play.rounds)
        assert play.pouch + in_play + swept + bool(play.lightning) == 90 + found

    def teardown(self):
        if self.table is None:
            return
        self.finish()
        assert {each.case.id for each in dockets_of(self.table.game).values() if each.status == "open"} == {
            case.id for case in self.table.game.cases
        }
        stored = list(checked_entries("game", *seal("game", log_of(self.table.game), None)))
        assert snapshot(replay(stored)) == snapshot(self.table.game)
        assert snapshot(prove(stored, WORDS.__contains__, self.table.seed)) == snapshot(self.table.game)

    def finish(self):
        """No game is stuck: ordinary play ends a table game, and time alone ends an online one."""
        if self.table.game.online:
            self.take(lambda command: command.name == "resumptions")
            self.table.wait(24 * 3600)
        for _ in range(600):
            if self.table.game.phase in ("finished", "void"):
                return
            assert not self.table.game.online
            moved = self.take(lambda command: command.variant in ONWARD)
            assert moved or self.take(lambda command: command.variant == "busts.unmakeable")
        raise AssertionError("The game did not end.")


TestGames = Games.TestCase
TestGames.settings = settings(
    max_examples=int(os.environ.get("RULES_GAMES", "12")), stateful_step_count=25, phases=[Phase.generate]
)  # shrinking takes minutes
