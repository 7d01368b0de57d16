"""The one way that a game changes. REST, pages, clocks and tournaments all come through `change`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from eventlog import rows, store
from eventlog.chain import Record
from eventlog.facts import Actor
from eventlog.refusals import NotNow, Refusal, Stale
from games.models import GameRow
from games.projections import update_rows
from games.rules import Game, World, decide
from games.rules.admission import permit
from games.rules.commands import Command, Void
from games.rules.history import moments
from games.selectors.loading import Loaded, folds, load
from games.services.timekeeping import keep_time

MOST_EVENTS = 10_000


@dataclass(frozen=True, eq=False)
class Change:
    before: Game
    after: Loaded
    records: list[Record]


# Called inside the transaction, after the game's rows are written. A subscriber may refuse the change by raising.
subscribers: list[Callable[[Change], None]] = []

Judge = Callable[[Game, World], Game]


def execute(
    row: GameRow, actor: Actor, *commands: Command, expected: Sequence[int] | None = None, fresh: bool = False
) -> Change:
    """Send commands, all or nothing. `expected` holds the versions that the sender will accept."""

    def judge(game: Game, world: World) -> Game:
        permit(game, actor, commands[0])
        check_version(game, expected)
        for index, command in enumerate(commands):
            if game.version >= MOST_EVENTS and not isinstance(command, Void):
                raise NotNow("game_too_long", f"A game holds at most {MOST_EVENTS:,} events. It can only be voided.")
            try:
                game = decide(game, actor, command, world)
            except Refusal as refusal:
                if len(commands) > 1:
                    refusal.extra["index"] = index
                raise
        return game

    return change(row, judge, fresh=fresh)


def check_version(game: Game, expected: Sequence[int] | None) -> None:
    if expected is not None and game.version not in expected:
        raise Stale("stale_version", f"The game has moved on to version {game.version}.", version=game.version)


def change(row: GameRow, judge: Judge, timed: bool = True, fresh: bool = False) -> Change:
    """Lock the club, fold the log, act on a passed deadline, judge, append and project, in one transaction.

    `fresh` says that the caller already held the lock when it read `row`.
    """
    with store.writing(row.club_id):
        if not fresh:
            rows.refresh(row)
        loaded = load(row, fresh=True)
        before, world = loaded.game, loaded.world(store.now())
        game = judge(keep_time(before, world) if timed else before, world)
        if game is before:
            return Change(before, loaded, [])
        commands = list(takewhile(lambda moment: moment is not before, moments(game)))
        entries = [entry for moment in reversed(commands) for entry in moment.entries]
        records = store.append(row.club_id, row.pk, entries, loaded.head)
        head = records[-1].hash
        update_rows(row, before, game, head)
        folds.remember(row.pk, head, game)
        done = Change(before, replace(loaded, game=game, head=head), records)
        store.tell(row.club_id, row.pk, gist=done)
        for subscriber in subscribers:
            subscriber(done)
        return done
