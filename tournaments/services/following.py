"""Keeping tournaments in line with the club's players: two who were merged, and one who was erased."""

from collections.abc import Collection, Iterator

from eventlog import store
from eventlog.facts import SERVER
from eventlog.models import StoredEvent
from eventlog.refusals import NotNow
from tournaments.models import GroupName, TournamentRow
from tournaments.rules import entries, merges
from tournaments.rules.events import EntrantAdded, EntrantsMerged
from tournaments.selectors.loading import LoadedTournament, entry_list, find
from tournaments.services.editing import Edit, Sender, editing


def _open_with(club: int, players: Collection[str], at_least: int) -> Iterator[Sender]:
    for tournament in TournamentRow.objects.filter(club=club, closed=False).values_list("pk", flat=True):
        if len(set(players).intersection(entry_list(tournament))) >= at_least:
            yield Sender(club, tournament, SERVER)


def follow_merge(club: int, ids: list[str], **kwargs: object) -> None:
    """After a merge, or the taking back of one. A closed tournament stays as it was signed until it is reopened."""
    _check_not_signed_as_one(club, ids)
    for sender in _open_with(club, ids, at_least=2):
        with editing(sender) as edit:
            for own in merges.entries_by_person(edit.state, edit.merges.current_id):
                if own[0] in ids and (refusal := merges.obstacle_to_joining(edit.state, own)):
                    raise refusal
            join_doubles(edit)


def _check_not_signed_as_one(club: int, ids: list[str]) -> None:
    """Parting them would leave one with the place that the other earned."""
    with_merges = StoredEvent.objects.filter(club=club, type=EntrantsMerged.type).values("stream")
    for row in TournamentRow.objects.filter(pk__in=with_merges, closed=True):
        if len(set(ids).intersection(entry_list(row.pk))) > 1:
            signed = LoadedTournament(row)
            person_of = signed.merges.current_id
            if any(person_of(double) != person_of(merge.into) for double, merge in signed.state.merges.items()):
                raise NotNow("tournament_closed", f"{row.name} was signed with the two as one player. Reopen it first.")


def join_doubles(edit: Edit) -> None:
    edit.record(*merges.follow(edit.state, edit.merges.current_id))


def follow_erasure(club: int, erased: Collection[str], **kwargs: object) -> None:
    for sender in _open_with(club, erased, at_least=1):
        with editing(sender) as edit:
            withdraw_erased(edit)


def withdraw_erased(edit: Edit) -> None:
    erased = [entrant for entrant in edit.state.active if edit.players[entrant].erased]
    edit.record(*(entries.withdraw(edit.state, entrant, "The name was erased", edit.name) for entrant in erased))


def erase_group_names(club: int, erased: Collection[str], **kwargs: object) -> None:
    """A group may bear a family's name, so it loses that with its last named member."""
    for tournament in _tournaments_entered(club, erased):
        loaded = find(club, tournament)
        entrants = loaded.state.entrants
        in_use = {entrants[entrant].group for entrant in entrants if not loaded.players[entrant].erased}
        for number in loaded.group_names.keys() - in_use:
            GroupName.objects.filter(tournament=tournament, number=number).update(name=f"Group {number}")


def _tournaments_entered(club: int, players: Collection[str]) -> set[str]:
    entered = set()
    for _, record in store.select(StoredEvent.objects.filter(club=club, type=EntrantAdded.type)):
        event = record.entry().event
        if isinstance(event, EntrantAdded) and event.entrant in players:
            entered.add(record.stream)
    return entered
