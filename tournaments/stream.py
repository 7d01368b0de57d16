"""How a tournament's stream is verified and rebuilt."""

from collections.abc import Collection, Iterator

from clubs.certificates import check_certified
from eventlog import store
from eventlog.chain import BadEvent
from eventlog.facts import Entry
from eventlog.kept_texts import erasure_marks
from eventlog.streams import StreamKind
from games import rules as game_rules
from games.rules.proof import Disproved
from tournaments.models import TournamentRow
from tournaments.projections import project
from tournaments.rules.events import TournamentCreated
from tournaments.rules.history import replay
from tournaments.rules.lifecycle import result_to_sign
from tournaments.rules.proof import prove


def _game_at(game: str, version: int) -> tuple[str, game_rules.Game] | None:
    records = store.read(game, limit=version)
    return (records[-1].hash, game_rules.replay(record.entry() for record in records)) if records else None


def _check(stream: str, entries: list[Entry]) -> None:
    try:
        state = prove(stream, entries, _game_at)
    except Disproved as error:
        raise BadEvent(stream, error.seq, error.why) from None
    if state.closed:
        check_certified(stream, state.version, lambda signed: result_to_sign(state, signed.result["games"]))


def _clear(club: int) -> None:
    TournamentRow.objects.filter(club=club).delete()


def _project(club: int, stream: str) -> None:
    head, entries = store.read_entries(stream)
    project(TournamentRow(id=stream, club_id=club, created_at=entries[0].at), None, replay(entries), head)


def _heads(club: int) -> Iterator[tuple[str, int, str]]:
    return TournamentRow.objects.filter(club=club).values_list("pk", "version", "head").iterator()


def show_erasures(club: int, streams: Collection[str]) -> None:
    marks = erasure_marks(streams)
    for row in TournamentRow.objects.filter(club=club, pk__in=streams):
        head, entries = store.read_entries(row.pk)
        row.erasures = marks[row.pk]
        project(row, None, replay(entries), head)
        store.tell(club, row.pk)


TOURNAMENT_STREAM = StreamKind(TournamentCreated, _check, _clear, _project, _heads)
