"""A decision and the protests against it, step by step in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from clubs.audit import club_stream
from clubs.marks import Marks, marks_in
from clubs.models import Remark
from clubs.names import all_names
from clubs.sentences import phrase
from eventlog import store
from eventlog.models import StoredEvent
from tournaments.selectors.loading import LoadedTournament
from tournaments.selectors.protests import Decision, TournamentProtest


@dataclass(frozen=True)
class Step:
    """`why` is the reason, or a protest's grounds. Each remark comes with its author's name."""

    at: datetime
    who: str
    sentence: str
    why: str
    marks: Marks
    remarks: list[tuple[str, Remark]]


def history_of(tournament: LoadedTournament, decision: Decision, protests: Sequence[TournamentProtest]) -> list[Step]:
    club = club_stream(tournament.club)
    seqs = [each.id for each in protests] + [each.ruling.seq for each in protests if each.ruling]
    later = store.select(StoredEvent.objects.filter(stream=club, seq__in=seqs).order_by("seq"))
    entries = {(tournament.id, decision.entry.seq): decision.entry} | {
        (club, each.seq): each.entry() for _, each in later
    }
    nearby = Remark.objects.filter(stream__in=[tournament.id, club], seq__in=[decision.entry.seq, *seqs])
    remarks = list(nearby.exclude(text="").order_by("at"))
    staff = {*(entry.actor.id for entry in entries.values()), *(remark.author for remark in remarks)}
    players = {*decision.subject.entrants, *(each.entrant for each in protests if each.entrant)}
    names = all_names(staff | players) | {tournament.id: tournament.row.name}
    marks = marks_in([club])

    def name(key: str | int) -> str:
        return names.get(str(key), "Someone")

    return [
        Step(
            at=entry.at,
            who=name(entry.actor.id),
            sentence=phrase(entry.event, name),
            why=getattr(entry.event, "reason", "") or getattr(entry.event, "note", ""),
            marks=marks.get(place, Marks()),
            remarks=[(name(each.author), each) for each in remarks if (each.stream, each.seq) == place],
        )
        for place, entry in entries.items()
    ]
