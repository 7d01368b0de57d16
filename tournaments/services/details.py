"""Putting an entry right: its name, group, division and seating wishes, or removing it."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from clubs.players.editing import edit_player
from clubs.players.namesakes import set_aside
from clubs.players.selectors import Merges, find_record
from eventlog.models import StoredEvent
from eventlog.searching import naming
from games.models import SeatRow
from tournaments.models import TournamentRow
from tournaments.rules import entries
from tournaments.rules.divisions import division_named
from tournaments.rules.events import EntrantAdded
from tournaments.rules.lifecycle import MOST_ROUNDS
from tournaments.rules.seating import TableNumber
from tournaments.selectors.loading import LoadedTournament, folds
from tournaments.services.editing import Sender, editing
from tournaments.services.groups import number_groups, respell_group

Typed = Annotated[str, Meta(max_length=200)]
EntrantId = Annotated[str, Meta(max_length=36)]
RoundNumber = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]


class EntrantEdit(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is. `name` and `group` change for the club's player too.

    A `fixed_table` is theirs in every later draft. `apart` lists all the entrants whom they should not meet.
    `absent_rounds` lists all the ordinary rounds that they will miss. They are not paired in those, and earn nothing.
    """

    entrant: EntrantId
    name: Typed | UnsetType = UNSET
    group: Typed | UnsetType = UNSET
    division: Typed | UnsetType = UNSET
    fixed_table: TableNumber | UnsetType | None = UNSET
    apart: Annotated[tuple[EntrantId, ...], Meta(max_length=entries.MOST_ENTRANTS)] | UnsetType = UNSET
    absent_rounds: Annotated[tuple[RoundNumber, ...], Meta(max_length=MOST_ROUNDS)] | UnsetType = UNSET


def edit_entrant(sender: Sender, asked: EntrantEdit) -> LoadedTournament:
    with editing(sender) as edit:
        asked = replace(asked, entrant=edit.state.entry_of(asked.entrant))
        details = entries.details_of(edit.state, asked.entrant)
        player = edit.players[asked.entrant]
        if asked.name is not UNSET and asked.name != player.name:
            edit_player(player, edit.actor, name=asked.name)
        if asked.group is not UNSET and asked.group != edit.group(asked.entrant):
            group = edit_player(player, edit.actor, group=asked.group).group
            [number] = number_groups(edit, [group])
            if number and number == details.group:
                respell_group(edit, number, group)
            details = replace(details, group=number)
        if asked.division is not UNSET:
            details = replace(details, division=division_named(edit.state, asked.division))
        if asked.fixed_table is not UNSET:
            details = replace(details, fixed_table=asked.fixed_table)
        if asked.apart is not UNSET:
            details = replace(details, apart=tuple(map(edit.state.entry_of, asked.apart)))
        edit.record(*entries.edit(edit.state, details, edit.name))
        if asked.absent_rounds is not UNSET:
            edit.record(*entries.set_absences(edit.state, asked.entrant, asked.absent_rounds))
        player.refresh_from_db()
        return edit


def remove_entrant(sender: Sender, entrant: str) -> LoadedTournament:
    """They stay among the club's players."""
    with editing(sender) as edit:
        edit.record(entries.remove(edit.state, entrant, edit.name))
        set_aside_if_unused(edit, entrant)
        return edit


def set_aside_if_unused(tournament: LoadedTournament, removed: str) -> None:
    """With no game, double or other entry, they no longer give a namesake a tag. Call it inside `writing`."""
    club = tournament.club
    if len(Merges(club).ids_of(removed)) > 1 or SeatRow.objects.filter(player=removed).exists():
        return
    entries = naming(club, removed, StoredEvent.objects.filter(club=club, type=EntrantAdded.type))
    others = TournamentRow.objects.filter(pk__in=entries.values("stream")).exclude(pk=tournament.id)
    states = folds.fold_many(dict(others.values_list("pk", "head"))).values()
    if not any(removed in state.entrants for state in states):
        set_aside(find_record(club, removed))
