"""Every kind of command, with all that is known about it. `@rule` enters one, beside the function that judges it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from eventlog.facts import Entry, Event
from games.rules.commands import COMMANDS, Command
from games.rules.state import Game
from games.rules.turn import Turn

Senders = frozenset[str]
NOBODY: Senders = frozenset()
REFEREE = frozenset({"referee", "director"})
KEEPER = REFEREE | {"table", "scorekeeper"}
SEAT = frozenset({"seat"})
SERVER = frozenset({"server"})

DRAWING = ("drawing",)
CALLING = ("calling",)
SCORING = ("scoring",)
REVEALING = ("revealing",)
IN_ROUND = CALLING + SCORING
NO_ROUND = DRAWING + REVEALING
UNFINISHED = IN_ROUND + NO_ROUND
ALWAYS = (*UNFINISHED, "finished")

TRIAL_REASON = "trial"

C = TypeVar("C", bound=Command)
Judge = Callable[[Turn, C], None]
Trials = Callable[[Game, tuple[int, ...]], Iterable[Command]]
Candidates = Callable[[Game], tuple[int, ...]]
Recovery = Callable[[tuple[Entry, ...]], Command | None]


@dataclass(frozen=True, slots=True, eq=False)
class Terms:
    variant: str
    command: type[Command]
    judge: Judge[Any]
    table: Senders
    official_table: Senders
    online: Senders
    phases: tuple[str, ...]
    when_held: bool
    when_tied: bool
    when_paused: bool
    fixed: Mapping[str, object]
    seats: Candidates | None
    trials: Trials | None
    recover: Recovery | None


TERMS_BY_VARIANT: dict[str, Terms] = {}
TERMS_BY_FIRST_EVENT: dict[type[Event], list[Terms]] = defaultdict(list)


def silent_seats(game: Game) -> tuple[int, ...]:
    return game.play.silent


def open_seat(game: Game) -> tuple[int, ...]:
    call = game.play.open_call
    return (call.seat,) if call else ()


def bust_seats(game: Game) -> tuple[int, ...]:
    return tuple([bust.seat for bust in game.play.round.busts])


def rule(
    command: type[C],
    kind: str = "",
    *,
    begins_with: Iterable[type[Event]],
    phases: tuple[str, ...],
    table: Senders = NOBODY,
    official_table: Senders | None = None,
    online: Senders = NOBODY,
    when_held: bool = False,
    when_tied: bool = False,
    when_paused: bool = False,
    fixed: Mapping[str, object] | None = None,
    seats: Candidates | None = None,
    trials: Trials | None = None,
    recover: Recovery | None = None,
) -> Callable[[Judge[C]], Judge[C]]:
    """Enter a command, or one `kind` of it. The function must make its refusals before its first event.

    `table` and `online` are who may send it, and `phases` and the `when_` flags say when.

    `verify` rebuilds the command from the event that it `begins_with`: fields of the same name, and the `fixed` ones.
    Where that is not enough, `recover` does it, and returns None for events that another command wrote.

    `actions` tries the command for each seat, with its `fixed` fields and a reason. Where that is not enough, `trials`
    gives commands such that, if any can succeed for a seat, one of these does. To save time, `seats` may rule some out.
    """

    def enter(judge: Judge[C]) -> Judge[C]:
        terms = Terms(
            variant=f"{command.name}.{kind}" if kind else command.name,
            command=command,
            judge=judge,
            table=table,
            official_table=table if official_table is None else official_table,
            online=online,
            phases=phases,
            when_held=when_held,
            when_tied=when_tied,
            when_paused=when_paused,
            fixed=fixed or {},
            seats=seats,
            trials=trials,
            recover=recover,
        )
        if terms.variant in TERMS_BY_VARIANT:
            raise ValueError(f"Two rules judge {terms.variant}.")
        TERMS_BY_VARIANT[terms.variant] = terms
        for event in begins_with:
            TERMS_BY_FIRST_EVENT[event].append(terms)
        if table | online != SERVER:
            COMMANDS[command.name] = command
        return judge

    return enter
