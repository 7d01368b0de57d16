"""What a sender may do now. Each answer comes from trying the command, so it cannot drift from the rules."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from eventlog.facts import Actor, Event
from eventlog.refusals import Refusal
from games.rules.admission import Situation, obstacle, seat_of, senders, situation_of
from games.rules.commands import Command, SeatCommand
from games.rules.rewinds import check_undo_limit
from games.rules.rulebook import TERMS_BY_VARIANT, TRIAL_REASON, Terms
from games.rules.state import Game
from games.rules.turn import Turn, World


class _Passed(Exception):
    pass


class _Trial(Turn):
    """A rule makes its refusals before its first event, so a trial stops there."""

    def emit(self, event: Event) -> None:
        raise _Passed

    def seats_that_pass(self, terms: Terms, commands: Iterable[Command]) -> set[int] | None:
        """None if every command is refused."""
        seats: set[int] | None = None
        for command in commands:
            named = command.named_seats
            if seats is not None and seats.issuperset(named):
                continue
            try:
                check_undo_limit(self.game, self.actor, command)
                terms.judge(self, command)
            except _Passed:
                seats = {*(seats or ()), *named}
            except Refusal:
                pass
        return seats


def actions(game: Game, actor: Actor) -> dict[str, list[int]]:
    """Each variant of a command that can succeed, with the seats that it may name."""
    trial = _Trial(game, actor, World(game.entries[0].at, is_word=lambda word: True))
    own_seat = seat_of(game, actor)
    all_seats = (own_seat,) if own_seat else tuple(game.numbers)
    found: dict[str, list[int]] = {}
    for terms in _admitted(situation_of(game), Actor(actor.kind, "")):
        seats = terms.seats(game) if terms.seats and not own_seat else all_seats
        commands = terms.trials(game, seats) if terms.trials else _plain_trials(terms, seats)
        if (named := trial.seats_that_pass(terms, commands)) is not None:
            found[terms.variant] = sorted(named)
    return found


@lru_cache(maxsize=256)
def _admitted(situation: Situation, actor: Actor) -> list[Terms]:
    allowed = [terms for terms in TERMS_BY_VARIANT.values() if actor.kind in senders(situation, terms)]
    return [terms for terms in allowed if not obstacle(situation, actor, terms)]


def by_name(variants: dict[str, list[int]]) -> dict[str, list[int]]:
    """Merge `busts.pass` and `busts.timeout` into `busts`, and so on."""
    names: dict[str, list[int]] = {}
    for variant, seats in variants.items():
        name = variant.partition(".")[0]
        names[name] = sorted({*names[name], *seats}) if name in names else seats
    return names


@cache
def _plain_trials(terms: Terms, seats: tuple[int, ...]) -> list[Command]:
    fields: dict[str, Any] = dict(terms.fixed)
    if "reason" in terms.command.__struct_fields__:
        fields["reason"] = TRIAL_REASON
    if issubclass(terms.command, SeatCommand):
        return [terms.command(seat=seat, **fields) for seat in seats]
    return [terms.command(**fields)]
