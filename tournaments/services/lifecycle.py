"""Creating, configuring, closing and reopening a tournament."""

import secrets
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from clubs.certificates import certify
from clubs.models import new_id
from clubs.names import clean_name
from eventlog import store
from eventlog.facts import Actor
from games.models import GameRow
from games.services.creation import GameOptions, equipment_for
from tournaments.rules import TIE_BREAKS, Method, TieBreak, lifecycle
from tournaments.rules.events import Minutes, TournamentClosed, TournamentConfigured, TournamentCreated
from tournaments.selectors.loading import Loaded, find
from tournaments.services.editing import Sender, editing
from tournaments.stream import TOURNAMENT_STREAM

Title = Annotated[str, Meta(max_length=200, description="Kept in the log for good.")]
Rounds = Annotated[int, Meta(ge=1, le=50)]
TieBreaks = Annotated[tuple[TieBreak, ...], Meta(max_length=3)]


class NewTournament(GameOptions, frozen=True, kw_only=True):
    """With `round_minutes`, each round can be played against a clock. A `public` one has pages for anyone."""

    name: Title
    table_size: Annotated[int, Meta(ge=2, le=4)] = 4
    pairing: Method = "swiss"
    rounds: Rounds = 5
    tie_breaks: TieBreaks = TIE_BREAKS
    round_minutes: Minutes | None = None
    public: bool = False


class NewSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    name: Title | UnsetType = UNSET
    rounds: Rounds | UnsetType = UNSET
    tie_breaks: TieBreaks | UnsetType = UNSET
    round_minutes: Minutes | UnsetType | None = UNSET
    public: bool | UnsetType = UNSET


def create(club: int, actor: Actor, new: NewTournament) -> Loaded:
    name = clean_name(new.name, "A tournament's name")
    settings = TournamentConfigured(name, new.rounds, new.tie_breaks, new.round_minutes, new.public)
    lifecycle.check_settings(settings, played=0)
    rules = new.rules if new.rules.official is not None else replace(new.rules, official=True)
    setup = TournamentCreated(
        new.mode, new.table_size, new.pairing, new.dictionary, new.tile_set, rules, secrets.randbits(32)
    )
    stream = new_id()
    with store.writing(club):
        equipment_for(club, new)
        store.append_command(club, stream, actor, setup, settings)
        TOURNAMENT_STREAM.project(club, stream)
        return find(club, stream)


def configure(sender: Sender, new: NewSettings) -> Loaded:
    with editing(sender) as edit:
        settings = replace(
            edit.state.settings, **{name: value for name, value in asdict(new).items() if value is not UNSET}
        )
        settings = replace(settings, name=clean_name(settings.name, "A tournament's name"))
        lifecycle.check_settings(settings, played=sum(not stage.final for stage in edit.state.released))
        if settings != edit.state.settings:
            edit.record(settings)
        return edit


def close(sender: Sender) -> Loaded:
    """Close it, and sign the standings."""
    with editing(sender) as edit:
        edit.check_all_done()
        last = edit.record(TournamentClosed())[-1]
        heads = dict(GameRow.objects.filter(tournament=edit.id).values_list("pk", "head"))
        certify(edit.club, last, edit.state.entrants, lifecycle.result_to_sign(edit.state, heads))
        return edit


def reopen(sender: Sender, reason: str) -> Loaded:
    with editing(sender, even_if_closed=True) as edit:
        edit.record(lifecycle.reopen(edit.state, reason))
        return edit
