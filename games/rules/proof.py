"""Checking a stored game by playing it again: every event must be just what the rules give."""

from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import zip_longest

import msgspec
from msgspec.structs import replace

from eventlog.facts import Entry
from eventlog.refusals import Refusal
from games.rules import creation
from games.rules.clocks import deadline
from games.rules.commands import Lapse, RestartClock
from games.rules.dealing import commitment
from games.rules.equipment import SHARES
from games.rules.events import CaseSettled, GameCreated, GameEvent, GameFinished
from games.rules.history import by_command, replay, start
from games.rules.judging import decide
from games.rules.recovery import command_of
from games.rules.state import Game
from games.rules.turn import World


class Disproved(Exception):
    """The rules disagree with the event at `seq`."""

    def __init__(self, seq: int, why: str) -> None:
        super().__init__(f"event {seq}: {why}")
        self.seq, self.why = seq, why


def prove(entries: Sequence[Entry], is_word: Callable[[str], bool] | None = None, seed: str | None = None) -> Game:
    """Return the game, or raise `Disproved` at the first event that does not follow from the rules.

    Without `is_word`, the word list's verdicts are taken as recorded. Without its `seed`, an unfinished
    online game is only folded, since its deals cannot be checked yet.
    """
    setup = entries[0].event
    if not isinstance(setup, GameCreated) or len(setup.players) not in SHARES or entries[0].command != 1:
        raise Disproved(1, "a game begins with game_created, for 2 to 4 players")
    if not 1 <= setup.rules_version <= creation.RULES_VERSION:
        raise Disproved(1, f"rules version {setup.rules_version} is unknown to this program")
    if setup.mode == "online":
        if seed is None and not any(isinstance(each.event, GameFinished) for each in entries):
            return _folded(entries)
        seed = _checked_seed(entries, setup, seed)
    verdicts = {each.event.word: bool(each.event.listed) for each in entries if isinstance(each.event, CaseSettled)}
    game = start(entries[0])
    for recorded in by_command(entries[1:]):
        world = World(recorded[0].at, is_word or (lambda word: verdicts.get(word, False)), seed=seed)
        game = _judge_again(game, recorded, world)
    return game


def _folded(entries: Sequence[Entry]) -> Game:
    game = start(entries[0])
    for recorded in by_command(entries[1:]):
        try:
            game = replay(recorded, game)
        except (AssertionError, LookupError, ValueError):
            raise Disproved(recorded[0].seq, "it does not fit the game") from None
    return game


def _checked_seed(entries: Sequence[Entry], setup: GameCreated, seed: str | None) -> str:
    finish = next((entry for entry in entries if isinstance(entry.event, GameFinished)), entries[0])
    if isinstance(finish.event, GameFinished):
        seed = finish.event.seed
    try:
        if seed and commitment(seed) == setup.seed_sha256:
            return seed
    except ValueError:
        pass
    raise Disproved(finish.seq, "the seed is missing, or is not the one that the game committed to")


def _judge_again(game: Game, recorded: tuple[Entry, ...], world: World) -> Game:
    first = recorded[0]
    try:
        command = command_of(recorded)
        if isinstance(first.event, GameEvent) and first.event.offline_at:
            command = replace(command, offline_at=datetime.fromisoformat(first.event.offline_at))
        due = deadline(game) if game.online else None
        if due and due.at <= first.at and not isinstance(command, Lapse | RestartClock):
            raise ValueError(f"the {due.kind} clock had run out")
        game = decide(game, first.actor, command, world)
    except (Refusal, ValueError, OverflowError) as refusal:
        raise Disproved(first.seq, f"the rules refuse it: {refusal}") from None
    for found, expected in zip_longest(recorded, game.entries):
        if expected is None:
            raise Disproved(found.seq, f"the rules give no {found.event.type} here")
        if found != expected:
            data = msgspec.json.encode(expected.event).decode()
            raise Disproved(expected.seq, f"the rules give {expected.event.type} {data}")
    return game
