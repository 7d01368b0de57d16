"""One change to a tournament: lock the club, fold the log, and append and project in the same transaction."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from eventlog import store
from eventlog.chain import Record
from eventlog.facts import Actor, Event
from eventlog.refusals import Stale
from tournaments.projections import project
from tournaments.rules import lifecycle
from tournaments.rules.state import Tournament
from tournaments.selectors.loading import Loaded, find, folds


@dataclass(frozen=True)
class Sender:
    """Who is changing which tournament. `expected` holds the versions that they will accept."""

    club: int
    tournament: str
    actor: Actor
    expected: Sequence[int] | None = None

    def check_version(self, version: int) -> None:
        if self.expected is not None and version not in self.expected:
            raise Stale("stale_version", "The tournament has just changed. Look again first.", version=version)


# Called inside the transaction with the tournament as it now is, and its state before the command.
subscribers: list[Callable[[Loaded, Tournament], None]] = []


class Edit(Loaded):
    actor: Actor

    def record(self, *events: Event) -> list[Record]:
        """Append one command's events. The log is folded again, since a game may have written to it meanwhile."""
        if not events:
            return []
        before = folds.fold(self.id)[1]
        records = store.append_command(self.club, self.id, self.actor, *events)
        head, self.state = folds.fold(self.id)
        project(self.row, before, self.state, head)
        for subscriber in subscribers:
            subscriber(self, before)
        return records


@contextmanager
def editing(sender: Sender, even_if_closed: bool = False) -> Iterator[Edit]:
    with store.writing(sender.club):
        edit = Edit(find(sender.club, sender.tournament).row)
        edit.actor = sender.actor
        sender.check_version(edit.state.version)
        if not even_if_closed:
            lifecycle.check_not_closed(edit.state)
        yield edit
