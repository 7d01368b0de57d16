"""Protests against a tournament's own decisions, with their rulings."""

from collections.abc import Collection, Iterable

from django.urls import reverse
from msgspec import Struct

from clubs.audit import club_stream
from clubs.interests import interested_in
from clubs.marks import Marks, marks_in
from clubs.names import all_names
from eventlog import store
from eventlog.facts import Actor, Entry, stamp
from eventlog.models import StoredEvent
from eventlog.refusals import Missing
from tournaments.models import ProtestRow, TournamentRow
from tournaments.rules.protests import Choice, Subject, TournamentProtestDecided, TournamentProtestLodged, subject_of
from tournaments.selectors.loading import LoadedTournament
from tournaments.sentences import subject_in_words


class Decision(Struct):
    """An event of the tournament's stream that can be protested, or once could."""

    entry: Entry
    subject: Subject
    in_words: str


class TournamentRuling(Struct):
    """`seq` is that of its event in the club's stream.

    `own_ruling` says that its author had made the decision, and `interested` that they had an interest in a player.
    """

    seq: int
    at: str
    by: Actor
    choice: Choice
    reason: str
    committee: str
    own_ruling: bool
    interested: bool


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


def find_decisions(tournament: LoadedTournament, seqs: Collection[int]) -> list[Decision]:
    """In order. An event of any other kind is left out."""
    stored = StoredEvent.objects.filter(stream=tournament.id, seq__in=seqs).order_by("seq")
    entries = [record.entry() for _, record in store.select(stored)] if seqs else []
    subjects = [(entry, subject) for entry in entries if (subject := subject_of(entry.event))]
    names = all_names(entrant for _, subject in subjects for entrant in subject.entrants) if subjects else {}
    return [Decision(entry, subject, subject_in_words(subject, names.__getitem__)) for entry, subject in subjects]


def find_decision(tournament: LoadedTournament, seq: int) -> Decision:
    for decision in find_decisions(tournament, [seq] if seq <= tournament.state.version else []):
        return decision
    raise Missing("unknown_case", f"Event {seq} of the tournament is no disqualification, penalty or paper result.")


def protested_decisions(tournament: LoadedTournament) -> list[Decision]:
    """Those against which a protest is open."""
    waiting = ProtestRow.objects.filter(tournament=tournament.id, ruling=None)
    return find_decisions(tournament, list(waiting.values_list("against", flat=True)))


def marks_for(tournament: LoadedTournament, protest: TournamentProtest, actor: Actor) -> Marks:
    """What a ruling of theirs on it would be marked with."""
    players = {*protest.subject.entrants, *filter(None, [protest.entrant])}
    earlier = (each.ruling for each in protests_of(tournament) if each.against == protest.against)
    authors = {find_decision(tournament, protest.against).entry.actor.id, *(each.by.id for each in earlier if each)}
    return Marks(own_ruling=actor.id in authors, interested=has_an_interest(tournament, actor, players))


def has_an_interest(tournament: LoadedTournament, actor: Actor, players: Collection[str]) -> bool:
    groups = (tournament.group(player) for player in players if player in tournament.state.entrants)
    return interested_in(tournament.club, actor.id, players, groups)


def open_protests(club: int) -> list[TournamentProtest]:
    """Of all the club's tournaments, oldest first. They change only with the club's stream."""
    return _protests(club, ProtestRow.objects.filter(club=club, ruling=None))


def protests_of(tournament: LoadedTournament) -> list[TournamentProtest]:
    """Open or decided, oldest first."""
    return _protests(tournament.club, ProtestRow.objects.filter(tournament=tournament.id))


def find_protest(tournament: LoadedTournament, number: int) -> TournamentProtest:
    for protest in _protests(tournament.club, ProtestRow.objects.filter(tournament=tournament.id, number=number)):
        return protest
    raise Missing("unknown_case", "The tournament has no such protest.")


def _protests(club: int, found: Iterable[ProtestRow]) -> list[TournamentProtest]:
    rows = list(found)
    if not rows:
        return []
    wanted = [seq for row in rows for seq in (row.number, row.ruling) if seq]
    stream = club_stream(club)
    stored = StoredEvent.objects.filter(stream=stream, seq__in=wanted)
    entries = {record.seq: record.entry() for _, record in store.select(stored)}
    lodged = [entry for entry in entries.values() if isinstance(entry.event, TournamentProtestLodged)]
    names = all_names(key for entry in lodged for key in _named_in(entry))
    names |= TournamentRow.objects.filter(pk__in={row.tournament for row in rows}).values_list("pk", "name")
    marks = marks_in([stream]) if any(row.ruling for row in rows) else {}
    rulings = {
        row.number: _ruling(entries[row.ruling], marks.get((stream, row.ruling), Marks())) for row in rows if row.ruling
    }
    return [_protest(entries[row.number], rulings.get(row.number), names) for row in rows]


def _named_in(lodged: Entry) -> list[str]:
    assert isinstance(lodged.event, TournamentProtestLodged)
    return [lodged.event.entrant or lodged.actor.id, *lodged.event.subject.entrants]


def _protest(lodged: Entry, ruling: TournamentRuling | None, names: dict[str, str]) -> TournamentProtest:
    event = lodged.event
    assert isinstance(event, TournamentProtestLodged)
    who = names.get(event.entrant or lodged.actor.id, "Someone")
    return TournamentProtest(
        id=lodged.seq,
        tournament=event.tournament,
        tournament_name=names[event.tournament],
        against=event.against,
        subject=event.subject,
        summary=f"{who} protests against {subject_in_words(event.subject, names.__getitem__)}",
        entrant=event.entrant,
        note=event.note,
        lodged_at=stamp(lodged.at),
        lodged_by=lodged.actor,
        ruling=ruling,
    )


def _ruling(decided: Entry, marks: Marks) -> TournamentRuling:
    event = decided.event
    assert isinstance(event, TournamentProtestDecided)
    return TournamentRuling(
        decided.seq,
        stamp(decided.at),
        decided.actor,
        event.choice,
        event.reason,
        event.committee,
        marks.own_ruling,
        marks.interested,
    )
