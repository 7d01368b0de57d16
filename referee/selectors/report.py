"""A tournament's cases and late corrections, summed up for its referees."""

from collections import defaultdict
from collections.abc import Callable
from statistics import median

from django.db.models import OuterRef, Subquery
from msgspec import Struct

from eventlog import store
from eventlog.chain import Record
from eventlog.models import StoredEvent
from games.models import GameRow
from games.rules.events import CardsCounted
from referee.selectors.cases import ListedCase, cases_opened_by, openings
from referee.selectors.filters import CORRECTIONS
from referee.selectors.trail import AuditEntry, audit_entries
from referee.selectors.wall import label_order
from tournaments.rules.events import PaperResultEntered, ResultRecorded, TableOpened, TournamentReopened
from tournaments.selectors.loading import Loaded


class Tally(Struct):
    """The waits are for a referee's first ruling. `overturned` counts rulings that were later turned."""

    name: str
    cases: int
    open: int
    against_list: int
    overturned: int
    median_wait_seconds: float | None
    longest_wait_seconds: float | None


class RefereeReport(Struct):
    """`by_referee` goes by a case's first ruling, and includes the word list and the players where they decided.

    `recounts` are the hands that held more or fewer cards at the end than the log had.
    """

    tournament: str
    name: str
    total: Tally
    by_kind: list[Tally]
    by_table: list[Tally]
    by_referee: list[Tally]
    against_list: list[ListedCase]
    late_corrections: list[AuditEntry]
    recounts: list[AuditEntry]
    cases: list[ListedCase]


def report_of(loaded: Loaded) -> RefereeReport:
    games = GameRow.objects.filter(tournament=loaded.id).values("pk")
    cases = cases_opened_by(openings(loaded.club).filter(stream__in=games).reverse())
    own_events = store.select(StoredEvent.objects.filter(stream=loaded.id).order_by("seq"))
    opened = [record.entry().event for _, record in own_events if record.type == TableOpened.type]
    tables = {event.game: f"Table {event.table}" for event in opened if isinstance(event, TableOpened)}
    corrections = sorted(_after_a_finish(loaded) + _replaced_results(own_events), key=lambda each: each[0])
    recounts = StoredEvent.objects.filter(club=loaded.club, type=CardsCounted.type, stream__in=games)
    return RefereeReport(
        tournament=loaded.id,
        name=loaded.row.name,
        total=_tally("All", cases),
        by_kind=_tallies(cases, lambda case: case.kind.capitalize()),
        by_table=_tallies(cases, lambda case: tables.get(case.game, case.label)),
        by_referee=_tallies([case for case in cases if case.rulings], lambda case: case.rulings[0].decider),
        against_list=[case for case in cases if case.ruling and case.ruling.against_list],
        late_corrections=audit_entries(loaded.club, corrections),
        recounts=audit_entries(loaded.club, store.select(recounts.order_by("position"))),
        cases=cases,
    )


def _was_overturned(case: ListedCase) -> bool:
    turned_on_appeal = case.ruling is not None and case.ruling.choice != case.rulings[0].choice
    return case.status == "reversed" or turned_on_appeal


def _tally(name: str, cases: list[ListedCase]) -> Tally:
    waits = [
        case.waited_seconds for case in cases if case.waited_seconds is not None and case.rulings[0].by == "referee"
    ]
    return Tally(
        name,
        cases=len(cases),
        open=sum(case.status == "open" for case in cases),
        against_list=sum(case.rulings[0].against_list for case in cases if case.rulings),
        overturned=sum(map(_was_overturned, cases)),
        median_wait_seconds=median(waits) if waits else None,
        longest_wait_seconds=max(waits, default=None),
    )


def _tallies(cases: list[ListedCase], name_of: Callable[[ListedCase], str]) -> list[Tally]:
    groups = defaultdict(list)
    for case in cases:
        groups[name_of(case)].append(case)
    return [_tally(name, groups[name]) for name in sorted(groups, key=label_order)]


def _after_a_finish(loaded: Loaded) -> list[tuple[int, Record]]:
    games = GameRow.objects.filter(tournament=loaded.id).values("pk")
    finish = StoredEvent.objects.filter(stream=OuterRef("stream"), type="game_finished").order_by("seq").values("seq")
    corrections = StoredEvent.objects.filter(club=loaded.club, type__in=CORRECTIONS, stream__in=games)
    return store.select(corrections.filter(seq__gt=Subquery(finish[:1])))


def _replaced_results(own_events: list[tuple[int, Record]]) -> list[tuple[int, Record]]:
    """Paper results that took the place of another, and reopenings of the tournament."""
    finished = set()
    found = []
    for position, record in own_events:
        event = record.entry().event
        replaces = isinstance(event, PaperResultEntered) and (event.round, event.table) in finished
        if replaces or isinstance(event, TournamentReopened):
            found.append((position, record))
        if isinstance(event, PaperResultEntered | ResultRecorded):
            finished.add((event.round, event.table))
    return found
