"""Sending commands to a game. `expected` holds the versions that the sender will accept."""

from collections.abc import Sequence

from clubs.remarks import add_remark
from eventlog import store
from eventlog.facts import Actor
from eventlog.refusals import NotNow, check_version
from games.rules import Game, World
from games.rules.admission import permit
from games.rules.batches import check_batch, decide_all
from games.rules.commands import Command
from games.rules.protests import Protest
from games.selectors.loading import LoadedGame
from games.services.changes import Change, Judge, Target, change

Versions = Sequence[int] | None


def _admit(game: Game, actor: Actor, command: Command, expected: Versions) -> None:
    permit(game, actor, command)
    check_version(game.version, expected, f"The game has moved on to version {game.version}.")


def _check_not_replaced(target: Target, command: Command) -> None:
    """The rules would say only that the game is void."""
    row = target.row if isinstance(target, LoadedGame) else target
    if isinstance(command, Protest) and row.notice and row.notice.get("paper"):
        raise NotNow(
            "wrong_phase",
            "A paper result counts in place of this game. Protest it from its table on the tournament's Rounds page, "
            f"or with POST /tournaments/{row.tournament}/protests, where `against` is the table's `paper_seq`.",
        )


def _change_with_remarks(target: Target, judge: Judge, actor: Actor, commands: Sequence[Command]) -> Change:
    """A command's remark goes beside its first event, in the same transaction."""
    if not any(command.remark for command in commands):
        return change(target, judge)
    row = target.row if isinstance(target, LoadedGame) else target
    with store.writing(row.club_id):
        done = change(target, judge)
        firsts = [record.seq for record in done.records if record.seq == record.command and record.actor == actor]
        for command, seq in zip(commands, firsts, strict=False):
            if command.remark.strip():
                add_remark(row.club_id, actor, row.pk, seq, command.remark)
        return done


def execute(target: Target, actor: Actor, *commands: Command, expected: Versions = None) -> Change:
    """All or nothing."""

    def judge(game: Game, world: World) -> Game:
        _admit(game, actor, commands[0], expected)
        _check_not_replaced(target, commands[0])
        return decide_all(game, actor, commands, world)

    return _change_with_remarks(target, judge, actor, commands)


def execute_batch(target: Target, actor: Actor, commands: Sequence[Command], expected: Versions = None) -> Change:
    """A client's own batch, which the rules limit."""

    def judge(game: Game, world: World) -> Game:
        check_batch(game, commands)
        _admit(game, actor, commands[0], expected)
        _check_not_replaced(target, commands[0])
        return decide_all(game, actor, commands, world)

    return _change_with_remarks(target, judge, actor, commands)
