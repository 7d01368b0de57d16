"""Loading and replaying a finished game with no cache, against the `eventsourcing` library."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import msgspec
from django.core.management import call_command
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.report import ms, row


class _Peer(Aggregate):
    """Its events hold the same data as ours, and folding one only keeps it."""

    @event("Happened")
    def record(self, data: dict[str, Any]) -> None:
        self.last = data


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure(folder: Path, tiny: bool) -> None:
    call_command("migrate", verbosity=0)
    from benchmarks.seeding import add_game
    from clubs.people import create_club
    from eventlog import store
    from eventlog.facts import OPERATOR
    from eventlog.folds import Folds
    from games.rules import replay

    game = add_game(create_club("replay", "Replay", OPERATOR).pk, 0)
    library: Any = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "peer.sqlite3")}
    )
    peer, records = _Peer(), store.read(game)
    for record in records[1:]:
        peer.record(msgspec.json.decode(record.data))
    library.save(peer)
    turns = [
        (_seconds(lambda: Folds(replay, size=1).fold(game)), _seconds(lambda: library.repository.get(peer.id)))
        for _ in range(3 if tiny else 300)
    ]
    ours, theirs = map(median, zip(*turns, strict=True))
    row(
        f"Replaying a game of {len(records)} events, speed", "SQLite", ms(ours), ms(theirs), theirs / ours, "at least 4"
    )
