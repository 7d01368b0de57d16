"""How a game's stream is verified and rebuilt."""

from collections.abc import Collection, Iterator
from functools import partial

from clubs.certificates import check_certified
from clubs.dictionaries import is_listed
from eventlog import store
from eventlog.chain import BadEvent
from eventlog.facts import Entry
from eventlog.kept_texts import erasure_marks
from eventlog.streams import StreamKind
from games.models import GameRow, Seed
from games.projections import insert_rows, rewrite_texts
from games.rules import replay
from games.rules.events import GameCreated
from games.rules.places import result_to_sign
from games.rules.proof import Disproved, prove


def _check(stream: str, entries: list[Entry]) -> None:
    setup = entries[0].event
    assert isinstance(setup, GameCreated)
    seed = (Seed.objects.filter(pk=stream).values_list("value", flat=True).first() or "") if setup.seed_sha256 else None
    try:
        game = prove(entries, partial(is_listed, setup.dictionary), seed)
    except Disproved as error:
        raise BadEvent(stream, error.seq, error.why) from None
    if game.result:
        check_certified(stream, game.version, lambda signed: result_to_sign(game))


def _clear(club: int) -> None:
    GameRow.objects.filter(club=club).only("pk").delete()


def _project(club: int, stream: str) -> None:
    head, entries = store.read_entries(stream)
    insert_rows(club, {stream: (head, replay(entries))})


def _heads(club: int) -> Iterator[tuple[str, int, str]]:
    return GameRow.objects.filter(club=club).values_list("pk", "version", "head").iterator()


def show_erasures(club: int, streams: Collection[str], **kwargs: object) -> None:
    marks = erasure_marks(streams)
    for row in GameRow.objects.filter(club=club, pk__in=streams):
        rewrite_texts(row, replay(store.read_entries(row.pk)[1]), marks[row.pk])


GAME_STREAM = StreamKind(GameCreated, _check, _clear, _project, _heads)
