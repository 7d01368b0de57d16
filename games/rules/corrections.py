"""Fixing a typing slip after words were scored on it: undo, amend, and play the rest of the round again."""

from msgspec.structs import replace

from eventlog.facts import Actor
from eventlog.refusals import NotNow, Refusal
from games.rules.admission import permit
from games.rules.commands import Amend, Bust, Command, Rewind, Rule, Score, Settle
from games.rules.events import CaseSettled, TilesDropped
from games.rules.history import steps
from games.rules.judging import decide
from games.rules.recovery import command_of
from games.rules.state import Game, Step
from games.rules.turn import World


def correct(game: Game, actor: Actor, amendment: Amend, world: World) -> Game:
    """Return the game after as many ordinary commands as the fix takes, or raise the first one's refusal."""
    permit(game, actor, amendment)
    undone: list[Step] = []
    earlier = game
    for step in steps(game):
        if _can_amend(earlier, amendment) or isinstance(step.entries[-1].event, TilesDropped):
            break
        undone.insert(0, step)
        earlier = step.before
    if not undone or not _can_amend(earlier, amendment):
        return decide(game, actor, amendment, world)
    game = decide(game, actor, Rewind(earlier.version, amendment.reason, round=amendment.round), world)
    game = decide(game, actor, amendment, world)
    for step in sorted(undone, key=lambda step: _turn_of(step, amendment.order or ())):
        game = _again(game, actor, step, world)
    return game


def _turn_of(step: Step, order: tuple[int, ...]) -> int:
    """What was done about each word follows it to its new place. Calls come before, and the rest after."""
    call = step.before.play.open_call
    if call and call.seat in order:
        return order.index(call.seat)
    return -1 if step.before.phase == "calling" else len(order)


def _can_amend(game: Game, amendment: Amend) -> bool:
    calls = [call for call in game.play.round.calls if amendment.word is None or call.seat == amendment.seat]
    in_round = game.phase in ("calling", "scoring") and not game.play.holds
    return in_round and all(call.status == "waiting" for call in calls) and bool(calls or amendment.word is None)


def _again(game: Game, actor: Actor, step: Step, world: World) -> Game:
    command: Command = command_of(step.entries)
    ruled, call = step.entries[0].event, game.play.open_call
    if isinstance(ruled, CaseSettled) and ruled.word and call and call.word != ruled.word:
        raise NotNow("correction_conflicts", f"The ruling on {ruled.word} would not fit {call.word}. Rewind instead.")
    if isinstance(command, Settle | Rule):  # a case that is raised again has a new id
        seats = next(case.seats for case in step.before.cases if case.id == command.case)
        command = replace(command, case=next((case.id for case in game.cases if case.seats == seats), command.case))
    try:
        return decide(game, actor, command, world)
    except Refusal as refusal:
        if isinstance(command, Bust) and refusal.code == "word_makeable":  # the slip was all that bust it
            return decide(game, actor, Score(seat=command.seat), world)
        raise NotNow(
            "correction_conflicts", f"With that fix, the rest of the round would not stand. {refusal.detail}"
        ) from None
