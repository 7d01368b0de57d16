"""Every case that a game has had, open or closed, with the game as it stood when the case was heard."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from eventlog.facts import Actor, Entry, Event
from games.rules.backlogs import BacklogReported
from games.rules.commands import Rule
from games.rules.events import (
    BustAppealed,
    CaseKind,
    CaseSettled,
    CorrectionRequested,
    RefereeSummoned,
    ScorekeeperSummoned,
    TieRaised,
    WordChallenged,
)
from games.rules.history import evolve, log_of, moments
from games.rules.protests import REVERSED, ProtestLodged, contested
from games.rules.recovery import command_of
from games.rules.reversals import is_reversed
from games.rules.state import Case, Game
from games.rules.struck import struck_out

CASE_KINDS: dict[type[Event], CaseKind] = {
    WordChallenged: "challenge",
    TieRaised: "tie",
    BustAppealed: "appeal",
    RefereeSummoned: "summons",
    ScorekeeperSummoned: "summons",
    ProtestLodged: "protest",
    BacklogReported: "backlog",
    CorrectionRequested: "correction",
}
OPENING_EVENTS = tuple(CASE_KINDS)

Status = Literal["open", "decided", "reversed", "struck", "dropped"]


class Hearing(NamedTuple):
    """A ruling, with the game just before it and at the end of its command."""

    entry: Entry
    ruling: CaseSettled
    before: Game
    after: Game
    struck: bool


@dataclass
class Docket:
    """A case has several hearings when an appeal or a rewind has it decided again. A dropped one had none.

    `contested` is the very decision that an appeal or a protest was brought against: a ruling, or a sanction.
    """

    case: Case
    opened_by: Actor
    as_it_stood: Game
    contested: Entry | None
    status: Status = "dropped"
    hearings: list[Hearing] = field(default_factory=list)

    @property
    def heard_at(self) -> datetime | None:
        return self.hearings[0].entry.at if self.hearings else None

    @property
    def word(self) -> str | None:
        call = self.as_it_stood.play.open_call
        return call.word if call and self.case.kind == "challenge" else None

    @property
    def points_given(self) -> tuple[int, ...] | None:
        """Each seat's change, if this is a protest that succeeded with the referee's own figures."""
        if not self.hearings or self.hearings[0].ruling.choice != REVERSED:
            return None
        ruling = command_of(self.hearings[0].after.entries)
        assert isinstance(ruling, Rule)
        return ruling.points

    @property
    def contests(self) -> int | None:
        """The earlier case that this appeal or protest is against."""
        decision = self.contested and self.contested.event
        return decision.case if isinstance(decision, CaseSettled) else None


def _contested_by(case: Case, when_opened: Game, log: list[Entry]) -> Entry | None:
    if case.kind == "appeal":
        verdict = when_opened.play.round.verdict_that_bust(case.seats[0])
        return log[verdict.ruling - 1] if verdict else None
    return contested(when_opened, case.against, case.id) if case.against else None


def dockets_of(game: Game) -> dict[int, Docket]:
    """By case id, oldest first."""
    dockets: dict[int, Docket] = {}
    struck = struck_out(game)
    log = log_of(game)

    def note_cases(moment: Game) -> None:
        for case in moment.cases:
            if case.id not in dockets:
                dockets[case.id] = Docket(case, log[case.id - 1].actor, moment, _contested_by(case, moment, log))
            elif not dockets[case.id].hearings:
                dockets[case.id].case = case
                dockets[case.id].as_it_stood = moment

    for moment in reversed(list(moments(game))):
        for index, entry in enumerate(moment.entries):
            if isinstance(entry.event, CaseSettled) and (previous := moment.previous):
                before = evolve(previous, moment.entries[:index], previous) if index else previous
                note_cases(before)
                hearing = Hearing(entry, entry.event, before, moment, entry.seq in struck)
                dockets[entry.event.case].hearings.append(hearing)
        note_cases(moment)
    for case in game.cases:  # a rewind may have opened it again
        dockets[case.id].case = case
        dockets[case.id].as_it_stood = game
    for docket in dockets.values():
        docket.status = _status(game, docket)
    return dict(sorted(dockets.items()))


def _status(game: Game, docket: Docket) -> Status:
    if any(case.id == docket.case.id for case in game.cases):
        return "open"
    if not docket.hearings:
        return "dropped"
    if all(hearing.struck for hearing in docket.hearings):
        return "struck"
    standing = [hearing.entry.seq for hearing in docket.hearings if not hearing.struck]
    return "reversed" if is_reversed(game, standing[-1]) else "decided"
