"""Lodging and deciding a protest against a disqualification, a tournament penalty or a paper result."""

from collections.abc import Sequence

from clubs.audit import club_stream
from clubs.marks import mark
from eventlog import news, store
from eventlog.refusals import NotNow
from games.rules.turn import reason_given
from tournaments.models import ProtestRow
from tournaments.projections import project_protest
from tournaments.rules import late_protests, merges, protests
from tournaments.rules.protests import Choice, TournamentProtestDecided, TournamentProtestLodged
from tournaments.rules.results import PaperScore
from tournaments.selectors.protests import TournamentProtest, find_decision, find_protest, marks_for
from tournaments.services.editing import Edit, Sender, editing
from tournaments.services.following import withdraw_erased
from tournaments.services.signing import signed_again


def _record(edit: Edit, event: TournamentProtestLodged | TournamentProtestDecided) -> int:
    """In the club's stream. Returns its `seq`."""
    [record] = store.append_command(edit.club, club_stream(edit.club), edit.actor, event)
    project_protest(edit.club, record.entry())
    store.publish(edit.club, news.urgent_topic(edit.club))
    return record.seq


def lodge(sender: Sender, against: int, entrant: str | None, note: str) -> TournamentProtest:
    """With no `entrant`, the sender protests in their own name."""
    with editing(sender, even_if_closed=True) as edit:
        late_protests.check_in_time(edit.state, store.now())
        protests.check_stands(edit.state, against)
        if entrant is not None:
            edit.state.entrance(entrant)
        if ProtestRow.objects.filter(tournament=edit.id, against=against, ruling=None).exists():
            raise NotNow("already_protested", "A protest against that is already waiting for its decision.")
        subject = find_decision(edit, against).subject
        number = _record(edit, TournamentProtestLodged(edit.id, against, subject, entrant, note.strip()))
        return find_protest(edit, number)


def decide(
    sender: Sender, number: int, choice: Choice, reason: str, committee: str = "", scores: Sequence[PaperScore] = ()
) -> TournamentProtest:
    """A reversal puts the decision right in the same step. `scores` replace those of a paper result."""
    with editing(sender, even_if_closed=True) as edit:
        protest = find_protest(edit, number)
        if ruling := protest.ruling:
            detail = f"That protest was already decided: {ruling.choice}."
            raise NotNow("case_closed", detail, settled_by=ruling.by, choice=ruling.choice)
        protests.check_scores(protest.subject, choice, scores)
        reason = reason_given(reason, "The decision on a protest")
        marks = marks_for(edit, protest, edit.actor)
        decided = TournamentProtestDecided(edit.id, number, protest.subject, choice, reason, committee.strip())
        seq = _record(edit, decided)
        mark(edit.club, edit.actor, (club_stream(edit.club), seq), marks)
        if choice == "reversed":
            _reverse(edit, protest, scores, reason)
        return find_protest(edit, number)


def _reverse(edit: Edit, protest: TournamentProtest, scores: Sequence[PaperScore], reason: str) -> None:
    with signed_again(edit):
        edit.record(protests.reversal(edit.state, protest.against, protest.subject, scores, reason, edit.name))
        merges.check_played_once(edit.state, edit.name)
        if protest.subject.kind == "disqualification":
            withdraw_erased(edit)
