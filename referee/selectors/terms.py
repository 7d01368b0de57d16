"""What the audit trail can find each event by. The log's search index keeps it."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec

from clubs.remarks import remarks_in
from clubs.sentences import phrase
from eventlog.facts import Event
from eventlog.indexing import Events, Searchable, term
from eventlog.texts import ERASED, text_paths
from games.models import GameRow
from games.rules.events import CorrectionRequested, GameEvent, PlayerBusted, RoundCorrected, WordAmended
from referee.selectors.explanations import reason_of, verdict_of_the_list
from referee.selectors.groups import groups_of

UNREADABLE = (ValueError, LookupError, AssertionError, msgspec.DecodeError)  # from an event that was tampered with


def word_term(typed: str) -> str:
    return term("word", typed.strip().upper())


def searchable_in(events: Events, **kwargs: object) -> Searchable:
    return Searchable(_terms_of(events), _texts_of(events))


def _terms_of(events: Events) -> Iterator[tuple[int, str]]:
    """The index knows the ids in an event by itself. A game's events name their players by seat."""
    streams = {record.stream for _, record in events}
    players = dict(GameRow.objects.filter(pk__in=streams).values_list("pk", "players"))
    for position, record in events:
        with suppress(*UNREADABLE):
            entry = record.entry()
            yield from ((position, term("group", group)) for group in groups_of(entry))
            yield from ((position, word_term(word)) for word in _words(entry.event))
            yield from ((position, term("id", players[record.stream][seat - 1])) for seat in _seats(entry.event))


def _texts_of(events: Events) -> Iterator[tuple[int, str]]:
    """Reasons, notes, remarks, a committee's members and the word list's verdict."""
    remarks = remarks_in(record.stream for _, record in events)
    for position, record in events:
        texts = [remark.text for remark in remarks.get((record.stream, record.seq), ())]
        if text_paths(record.type):
            with suppress(*UNREADABLE):
                event = record.entry().event
                texts += [reason_of(event), verdict_of_the_list(event), getattr(event, "committee", "")]
        yield from ((position, text) for text in texts if text and text != ERASED)


def _words(event: Event) -> list[str]:
    match event:
        case WordAmended(word=word, was=was):
            return [word, was]
        case CorrectionRequested(fix) | RoundCorrected(fix):
            return [word for each in fix.words for word in (each.word, each.was)]
    return [word] if (word := getattr(event, "word", "")) else []


def _seats(event: Event) -> set[int]:
    """Those that its sentence names, and the parties to its case."""
    if not isinstance(event, GameEvent):
        return set()
    seats = {seat for seat in getattr(event, "seats", ()) if isinstance(seat, int)}
    if isinstance(event, PlayerBusted) and event.against:
        seats.add(event.against)

    def note(key: str | int) -> str:
        if isinstance(key, int):
            seats.add(key)
        return ""

    phrase(event, note)
    return seats
