"""One change to a tournament: lock the club, fold the log, and append and project in the same transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from clubs.remarks import add_remark
from eventlog import store
from eventlog.chain import Record
from eventlog.facts import Actor, Event
from eventlog.refusals import check_version
from tournaments.projections import project
from tournaments.rules import lifecycle
from tournaments.rules.state import Tournament
from tournaments.selectors.loading import LoadedTournament, find, folds
from tournaments.selectors.progress import check_all_done
from tournaments.services.decisions import follow_decision
from tournaments.signals import tournament_changed


@dataclass(frozen=True)
class Sender:
    """Who is changing which tournament. `expected` holds the versions that they will accept.

    A step that must not fail merely because a result came in gives the round that it saw instead.
    A `remark` is kept beside the event that gives the step's reason.
    """

    club: int
    tournament: str
    actor: Actor
    expected: Sequence[int] | None = None
    expected_round: int | None = None
    remark: str = ""

    def check_expected(self, state: Tournament) -> None:
        same_round = self.expected_round in (None, len(state.released))
        expected = self.expected if same_round else ()
        check_version(state.version, expected, "The tournament has just changed. Look again first.")


class Edit(LoadedTournament):
    actor: Actor
    remark: str = ""

    def record(self, *events: Event) -> list[Record]:
        """Append one command's events. The log is folded again, since a game may have written to it meanwhile."""
        if not events:
            return []
        before = folds.fold(self.id)[1]
        records = store.append_command(self.club, self.id, self.actor, *events)
        for event, record in zip(events, records, strict=True):
            if self.remark and hasattr(event, "reason"):
                add_remark(self.club, self.actor, self.id, record.seq, self.remark)
        head, self.state = folds.fold(self.id)
        project(self.row, before, self.state, head)
        for event, record in zip(events, records, strict=True):
            follow_decision(self, self.actor, event, record)
        tournament_changed.send(None, tournament=self, before=before)
        return records


@contextmanager
def editing(sender: Sender, even_if_closed: bool = False) -> Iterator[Edit]:
    with store.writing(sender.club):
        edit = Edit(find(sender.club, sender.tournament).row)
        edit.actor = sender.actor
        edit.remark = sender.remark
        sender.check_expected(edit.state)
        if not even_if_closed:
            lifecycle.check_not_closed(edit.state)
        yield edit


def check_ready(sender: Sender, tournament: LoadedTournament) -> None:
    """Whether the tournament could move on to its next round or its close. It takes no lock."""
    sender.check_expected(tournament.state)
    lifecycle.check_not_closed(tournament.state)
    check_all_done(tournament)
