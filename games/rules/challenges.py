"""Challenging the open word, or accepting it."""

from functools import partial

from msgspec.structs import replace

from eventlog.facts import Entry
from eventlog.refusals import BadValue, NotNow
from games.rules.busts import bust
from games.rules.commands import Accept, Challenge, Command
from games.rules.events import CaseSettled, Decider, WordAccepted, WordChallenged
from games.rules.history import fold
from games.rules.rulebook import (
    KEEPER,
    SCORING,
    SEAT,
    rule,
)
from games.rules.scoring import clean_up_if_done, score_word, spelling_of
from games.rules.state import Call, Case, Game, Play
from games.rules.turn import Turn, reason_given


def _opponent_of(turn: Turn, call: Call, seat: int | None) -> int:
    """An opponent, bust or not, who has not yet accepted the word."""
    seat = turn.player(seat)
    if seat in call.accepted_by:
        raise NotNow("already_accepted", f"{turn.name(seat)} has accepted {call.word}, and that is final.")
    if seat == call.seat:
        raise BadValue("not_an_opponent", f"{call.word} is {turn.name(seat)}'s own word.")
    return seat


def _on_the_open_word(command: type[Accept | Challenge], game: Game, seats: tuple[int, ...]) -> list[Command]:
    call = game.play.open_call
    return [command(call.seat, seat=seat) for seat in seats] if call else []


@rule(Accept, begins_with=[WordAccepted], online=SEAT, phases=SCORING, trials=partial(_on_the_open_word, Accept))
def accept(turn: Turn, command: Accept) -> None:
    call = turn.open_call(command.target)
    turn.emit(WordAccepted(_opponent_of(turn, call, command.seat), call.seat))
    if len(turn.open_call(call.seat).accepted_by) == len(turn.play.active) - 1:
        score_word(turn, call)


@rule(
    Challenge,
    begins_with=[WordChallenged],
    table=KEEPER,
    online=SEAT,
    phases=SCORING,
    trials=partial(_on_the_open_word, Challenge),
)
def challenge(turn: Turn, command: Challenge) -> None:
    call = turn.open_call(command.target)
    seat = _opponent_of(turn, call, command.seat)
    spelling_of(turn, call)
    turn.emit(WordChallenged(seat, call.seat, call.word))
    if turn.game.setup.settings.judge == "dictionary":
        settle_by_list(turn, turn.play.holds[0])


def settle_by_list(turn: Turn, case: Case) -> None:
    listed = turn.world.is_word(turn.open_call(case.seats[1]).word)
    settle_challenge(turn, case, "valid" if listed else "invalid", "dictionary")


def settle_challenge(turn: Turn, case: Case, choice: str, by: Decider, reason: str = "", final: bool = False) -> None:
    """The loser busts, and a word that survives is scored at once."""
    challenger, caller = case.seats
    call = turn.open_call(caller)
    listed = turn.world.is_word(call.word)
    if listed != (choice == "valid"):
        reason_given(reason, f"{call.word} is {'in' if listed else 'not in'} the word list, so ruling it {choice}")
    turn.emit(CaseSettled(case.id, case.kind, case.seats, choice, by, reason, call.word, listed))
    if choice == "valid":
        bust(turn, challenger, "challenge", against=caller, final=final)
        score_word(turn, call)
    else:
        bust(turn, caller, "challenge", against=challenger, final=final)
        clean_up_if_done(turn)


@fold(WordAccepted)
def _accepted(play: Play, event: WordAccepted, entry: Entry) -> Play:
    call = play.round.call_of(event.target)
    assert call is not None
    return play.with_call(event.target, accepted_by=(*call.accepted_by, event.seat))


@fold(WordChallenged)
def _challenged(play: Play, event: WordChallenged, entry: Entry) -> Play:
    case = Case(entry.seq, "challenge", (event.seat, event.target), ("valid", "invalid"), entry.at)
    return replace(play, holds=(*play.holds, case))
