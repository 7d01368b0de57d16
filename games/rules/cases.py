"""Deciding cases, by a referee or by the table, and summoning the referee."""

from msgspec.structs import replace

from eventlog.facts import Entry
from eventlog.refusals import BadValue, NotNow
from games.rules.appeals import settle_appeal
from games.rules.challenges import settle_challenge
from games.rules.commands import Command, Rule, Settle, Summon
from games.rules.draws import redraw
from games.rules.events import CaseSettled, Decider, RefereeSummoned
from games.rules.history import fold, fold_game, log_of
from games.rules.recovery import rebuilt
from games.rules.rulebook import (
    ALWAYS,
    IN_ROUND,
    KEEPER,
    REFEREE,
    SEAT,
    TRIAL_REASON,
    UNFINISHED,
    rule,
)
from games.rules.state import Case, Game, Play
from games.rules.ties import REDRAW, order_of, reorder
from games.rules.turn import Turn


def settlement_of(game: Game, case: int) -> Entry | None:
    """The latest decision on a case."""
    decisions = (
        each for each in reversed(log_of(game)) if isinstance(each.event, CaseSettled) and each.event.case == case
    )
    return next(decisions, None)


def _open_case(turn: Turn, number: int) -> Case:
    for case in turn.game.cases:
        if case.id == number:
            return case
    if (entry := settlement_of(turn.game, number)) and isinstance(decision := entry.event, CaseSettled):
        raise NotNow(
            "case_closed",
            f"That {decision.kind} was already decided by the {decision.by}: {decision.choice}.",
            settled_by=entry.actor,
            choice=decision.choice,
        )
    raise NotNow("case_closed", f"Case {number} is not open.")


def _decide(turn: Turn, case: Case, typed: str, by: Decider, reason: str = "") -> None:
    choice = "".join(typed.split()).lower()
    if choice not in case.options:
        raise BadValue("bad_choice", f"The options for this {case.kind} are: {'; '.join(case.options)}.")
    if case.kind == "challenge":
        settle_challenge(turn, case, choice, by, reason)
    elif case.kind == "appeal":
        settle_appeal(turn, case, choice, by, reason)
    else:
        turn.emit(CaseSettled(case.id, case.kind, case.seats, choice, by, reason))
        if choice == REDRAW:
            redraw(turn, "tie")


def _settled_at_the_table(entries: tuple[Entry, ...]) -> bool:
    event = entries[0].event
    return isinstance(event, CaseSettled) and event.by in ("players", "opponents")


def _recover_decision(entries: tuple[Entry, ...]) -> Command:
    return rebuilt(Settle if _settled_at_the_table(entries) else Rule, entries[0].event, {})


@rule(
    Rule,
    begins_with=[CaseSettled],
    table=REFEREE,
    online=REFEREE,
    phases=ALWAYS,
    when_held=True,
    trials=lambda game, seats: [Rule(case.id, case.options[0], TRIAL_REASON) for case in game.cases],
    recover=_recover_decision,
)
def rule_on_case(turn: Turn, command: Rule) -> None:
    _decide(turn, _open_case(turn, command.case), command.choice, "referee", command.reason.strip())


@rule(
    Settle,
    begins_with=[CaseSettled],
    table=KEEPER,
    phases=IN_ROUND,
    when_held=True,
    trials=lambda game, seats: [Settle(case.id, case.options[0]) for case in game.cases],
    recover=_recover_decision,
)
def settle_at_the_table(turn: Turn, command: Settle) -> None:
    case = _open_case(turn, command.case)
    if case.kind != "tie":
        raise BadValue("not_a_tie", f"The table decides only ties. This {case.kind} is for the referee.")
    _decide(turn, case, command.choice, command.by)


@rule(
    Summon,
    begins_with=[RefereeSummoned],
    table=KEEPER,
    online=SEAT,
    phases=UNFINISHED,
    when_held=True,
    when_paused=True,
)
def summon(turn: Turn, command: Summon) -> None:
    if turn.game.summons:
        raise NotNow("already_summoned", "The referee has already been called to this table.")
    turn.emit(RefereeSummoned(turn.seat(command.seat), command.note.strip()))


@fold_game(RefereeSummoned)
def _summoned(game: Game, event: RefereeSummoned, entry: Entry) -> Game:
    return replace(game, summons=Case(entry.seq, "summons", (event.seat,), ("resolved",), entry.at, event.note))


@fold_game(CaseSettled)
def _summons_resolved(game: Game, event: CaseSettled, entry: Entry) -> Game:
    return replace(game, summons=None) if event.kind == "summons" else game


@fold(CaseSettled)
def _hold_released(play: Play, event: CaseSettled, entry: Entry) -> Play:
    if event.kind == "summons":
        return play
    if event.kind == "tie" and event.choice != REDRAW:
        play = reorder(play, order_of(event.choice))
    return replace(play, holds=tuple(case for case in play.holds if case.id != event.case))
