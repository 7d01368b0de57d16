"""Protests against a tournament's own decisions, with their rulings."""

from collections.abc import Iterable

from django.urls import reverse
from msgspec import Struct

from clubs.audit import club_stream
from clubs.names import all_names
from eventlog import store
from eventlog.facts import Actor, Entry, stamp
from eventlog.models import StoredEvent
from eventlog.refusals import Missing
from tournaments.models import ProtestRow, TournamentRow
from tournaments.rules.protests import Choice, Subject, TournamentProtestDecided, TournamentProtestLodged
from tournaments.selectors.loading import Loaded
from tournaments.sentences import subject_in_words


class TournamentRuling(Struct):
    """`seq` is that of its event in the club's stream."""

    seq: int
    at: str
    by: Actor
    choice: Choice
    reason: str
    committee: str


class TournamentProtest(Struct):
    """`id` is the `seq` of its event in the club's stream, and `against` that of the decision in the tournament's.

    `entrant` protests, or if that is null whoever it was `lodged_by`. `ruling` is null while it is open.
    """

    id: int
    tournament: str
    tournament_name: str
    against: int
    subject: Subject
    summary: str
    entrant: str | None
    note: str
    lodged_at: str
    lodged_by: Actor
    ruling: TournamentRuling | None

    @property
    def url(self) -> str:
        return reverse("tournaments:decision", args=[self.tournament, self.against])


def open_protests(club: int) -> list[TournamentProtest]:
    """Of all the club's tournaments, oldest first. They change only with the club's stream."""
    return _protests(club, ProtestRow.objects.filter(club=club, ruling=None))


def protests_of(tournament: Loaded) -> list[TournamentProtest]:
    """Open or decided, oldest first."""
    return _protests(tournament.club, ProtestRow.objects.filter(tournament=tournament.id))


def find_protest(tournament: Loaded, number: int) -> TournamentProtest:
    for protest in _protests(tournament.club, ProtestRow.objects.filter(tournament=tournament.id, number=number)):
        return protest
    raise Missing("unknown_case", "The tournament has no such protest.")


def _protests(club: int, found: Iterable[ProtestRow]) -> list[TournamentProtest]:
    rows = list(found)
    if not rows:
        return []
    wanted = [seq for row in rows for seq in (row.number, row.ruling) if seq]
    stored = StoredEvent.objects.filter(stream=club_stream(club), seq__in=wanted)
    entries = {record.seq: record.entry() for _, record in store.select(stored)}
    return [_protest(entries[row.number], entries[row.ruling] if row.ruling else None) for row in rows]


def _protest(lodged: Entry, decided: Entry | None) -> TournamentProtest:
    event = lodged.event
    assert isinstance(event, TournamentProtestLodged)
    names = all_names({event.entrant or lodged.actor.id, *event.subject.entrants})
    who = names.get(event.entrant or lodged.actor.id, "Someone")
    return TournamentProtest(
        id=lodged.seq,
        tournament=event.tournament,
        tournament_name=TournamentRow.objects.values_list("name", flat=True).get(pk=event.tournament),
        against=event.against,
        subject=event.subject,
        summary=f"{who} protests against {subject_in_words(event.subject, names.__getitem__)}",
        entrant=event.entrant,
        note=event.note,
        lodged_at=stamp(lodged.at),
        lodged_by=lodged.actor,
        ruling=_ruling(decided) if decided else None,
    )


def _ruling(decided: Entry) -> TournamentRuling:
    event = decided.event
    assert isinstance(event, TournamentProtestDecided)
    return TournamentRuling(decided.seq, stamp(decided.at), decided.actor, event.choice, event.reason, event.committee)
