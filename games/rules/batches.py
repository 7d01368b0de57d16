"""Several commands judged as one: all of them, or none."""

from collections.abc import Sequence

from eventlog.facts import Actor
from eventlog.refusals import BadValue, Forbidden, Refusal
from games.rules.commands import Bust, CallWord, Challenge, Command, Draw, Help, Score
from games.rules.judging import decide
from games.rules.state import Game
from games.rules.turn import World


def check_batch(game: Game, commands: Sequence[Command]) -> None:
    if game.online:
        raise Forbidden("wrong_mode", "A game in online mode does not take `batches`.")
    for index, command in enumerate(commands):
        if isinstance(command, Challenge):
            detail = "A challenge is sent alone, since a failing batch would be a free look at the word list."
            raise BadValue("challenge_in_batch", detail, index=index)


def decide_all(game: Game, actor: Actor, commands: Sequence[Command], world: World) -> Game:
    """Among several commands, a refusal's `index` says which one failed."""
    penalised: set[int | None] = set()
    for index, command in enumerate(commands):
        if isinstance(command, CallWord | Bust | Help | Score) and command.seat in penalised:
            continue
        if isinstance(command, Draw):
            penalised = _passed_over(game, commands)
        try:
            game = decide(game, actor, command, world)
        except Refusal as refusal:
            if len(commands) > 1:
                refusal.extra["index"] = index
            raise
    return game


def _passed_over(game: Game, commands: Sequence[Command]) -> set[int | None]:
    """Those who bust at the drop, though the sender may not have heard.

    Their commands are refused instead where leaving them out could misplace a tie or a remark.
    """
    if any(command.remark or (isinstance(command, CallWord) and command.tied) for command in commands):
        return set()
    return {penalty.seat for penalty in game.play.penalties}
