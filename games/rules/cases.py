"""Deciding cases, by a referee or by the table, and summoning the referee."""

from msgspec.structs import replace

from eventlog.facts import Entry
from eventlog.refusals import BadValue, NotNow
from games.rules.appeals import settle_appeal
from games.rules.backlogs import settle_backlog
from games.rules.challenges import settle_challenge
from games.rules.commands import Command, Rule, Settle, Summon
from games.rules.corrections import close_request, settle_correction
from games.rules.draws import redraw
from games.rules.equipment import SHARES
from games.rules.events import CaseSettled, Decider, RefereeSummoned, ScoreAdjusted, ScorekeeperSummoned
from games.rules.history import fold, fold_game, log_of
from games.rules.protests import REVERSED, close_protest, settle_protest
from games.rules.recovery import rebuilt
from games.rules.reversals import RulingReversed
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
from games.rules.state import Case, Game, Play, TieRuling, Verdict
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


def _decide(turn: Turn, case: Case, ruling: Rule, by: Decider) -> None:
    choice = "".join(ruling.choice.split()).lower()
    reason = ruling.reason.strip()
    committee = ruling.committee.strip()
    if choice not in case.options:
        raise BadValue("bad_choice", f"The options for this {case.kind} are: {'; '.join(case.options)}.")
    if ruling.points is not None and choice != REVERSED:
        raise BadValue("bad_choice", "Only the reversal of a protest changes `points`.")
    if committee and case.kind != "protest":
        raise BadValue("bad_choice", "Only a protest is decided by a `committee`.")
    if case.kind == "protest":
        settle_protest(turn, case, choice, reason, ruling.points, committee)
    elif case.kind == "challenge":
        settle_challenge(turn, case, choice, by, reason)
    elif case.kind == "backlog":
        settle_backlog(turn, case, choice, by, reason)
    elif case.kind == "correction":
        settle_correction(turn, case, choice, reason)
    elif case.kind == "appeal":
        settle_appeal(turn, case, choice, by, reason)
    else:
        turn.emit(CaseSettled(case.id, case.kind, case.seats, choice, by, reason))
        if choice == REDRAW:
            redraw(turn, "tie")


def _recover_decision(entries: tuple[Entry, ...]) -> Command:
    decision = entries[0].event
    assert isinstance(decision, CaseSettled)
    if decision.by in ("players", "opponents"):
        return rebuilt(Settle, decision, {})
    if decision.choice != REVERSED:
        return rebuilt(Rule, decision, {})
    for entry in entries:
        if isinstance(entry.event, RulingReversed):
            return rebuilt(Rule, decision, {"points": entry.event.points})
    changes = {each.event.seat: each.event.points for each in entries if isinstance(each.event, ScoreAdjusted)}
    last_seat = min(max(changes, default=0), max(SHARES))
    return rebuilt(Rule, decision, {"points": tuple(changes.get(seat, 0) for seat in range(1, last_seat + 1))})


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
    _decide(turn, _open_case(turn, command.case), command, "referee")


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
    _decide(turn, case, Rule(case.id, command.choice), command.by)


@rule(
    Summon,
    begins_with=[RefereeSummoned, ScorekeeperSummoned],
    table=KEEPER,
    online=SEAT,
    phases=UNFINISHED,
    when_held=True,
    when_paused=True,
)
def summon(turn: Turn, command: Summon) -> None:
    if turn.game.summons:
        raise NotNow("already_summoned", "The referee has already been called to this table.")
    if command.seat is None:
        turn.emit(ScorekeeperSummoned(command.note.strip()))
    else:
        turn.emit(RefereeSummoned(turn.seat(command.seat), command.note.strip()))


@fold_game(RefereeSummoned)
def _summoned(game: Game, event: RefereeSummoned, entry: Entry) -> Game:
    return replace(game, summons=Case(entry.seq, "summons", (event.seat,), ("resolved",), entry.at, event.note))


@fold_game(ScorekeeperSummoned)
def _summoned_by_scorekeeper(game: Game, event: ScorekeeperSummoned, entry: Entry) -> Game:
    return replace(game, summons=Case(entry.seq, "summons", (), ("resolved",), entry.at, event.note))


@fold_game(CaseSettled)
def _closed_outside_play(game: Game, event: CaseSettled, entry: Entry) -> Game:
    if event.kind == "protest":
        return close_protest(game, event, entry.seq)
    if event.kind == "correction":
        return close_request(game, event)
    return replace(game, summons=None) if event.kind == "summons" else game


@fold(CaseSettled)
def _hold_released(play: Play, event: CaseSettled, entry: Entry) -> Play:
    if event.kind in ("summons", "protest", "correction"):
        return play
    if event.kind == "tie" and event.choice != REDRAW:
        tie = TieRuling(entry.seq, order_of(event.choice), by_referee=event.by == "referee")
        play = reorder(play, tie.order).with_round(ties=(*play.round.ties, tie))
    if event.kind == "backlog":
        play = replace(play, rounds_owed=int(event.choice))
    if event.kind == "challenge" and event.word:
        challenger, caller = event.seats
        was_bust = play.round.bust_of(challenger) is not None
        verdict = Verdict(event.case, entry.seq, caller, event.word, event.choice == "valid", challenger, was_bust)
        play = play.with_round(verdicts=(*play.round.verdicts, verdict))
    return replace(play, holds=tuple(case for case in play.holds if case.id != event.case))
