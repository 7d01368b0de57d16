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
from tournaments.rules.late_protests import is_as_signed
from tournaments.rules.lifecycle import result_to_sign
from tournaments.rules.proof import counted_versions, prove
from tournaments.rules.state import Tournament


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
        _check_games_are_as_signed(stream, state, entries)


def _check_games_are_as_signed(stream: str, state: Tournament, entries: list[Entry]) -> None:
    """No lock is held, so a game that has changed is no fault if the tournament has been reopened meanwhile."""
    for game, version in counted_versions(state, entries).items():
        if not store.read_as_stored(game, after=version, limit=1):
            continue
        played = game_rules.replay(store.read_entries(game)[1])
        if not is_as_signed(played, version) and not store.read_as_stored(stream, after=state.version, limit=1):
            raise BadEvent(game, version + 1, "the game has changed since its tournament was signed")


def _clear(club: int) -> None:
    TournamentRow.objects.filter(club=club).delete()


def _project(club: int, stream: str) -> None:
    head, entries = store.read_entries(stream)
    project(TournamentRow(id=stream, club_id=club, created_at=entries[0].at), None, replay(entries), head)


def _heads(club: int) -> Iterator[tuple[str, int, str]]:
    return TournamentRow.objects.filter(club=club).values_list("pk", "version", "head").iterator()


def show_erasures(club: int, streams: Collection[str], **kwargs: object) -> None:
    marks = erasure_marks(streams)
    for row in TournamentRow.objects.filter(club=club, pk__in=streams):
        head, entries = store.read_entries(row.pk)
        row.erasures = marks[row.pk]
        project(row, None, replay(entries), head)
        store.publish(club, row.pk)


TOURNAMENT_STREAM = StreamKind(TournamentCreated, _check, _clear, _project, _heads)
