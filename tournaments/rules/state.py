"""A tournament at one moment. Nothing here is changed in place."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from eventlog.refusals import BadValue, Missing
from tournaments.rules.events import Finish, TournamentConfigured, TournamentCreated
from tournaments.rules.rounds import Round

Name = Callable[[str], str]  # an entrant's name, to word a refusal


class Entrance(Struct, frozen=True):
    group: int | None
    active: bool = True
    checked_in: bool = False


class Table(Struct, frozen=True):
    """`head` is set for a result from the table's game, and not for one from paper."""

    number: int
    entrants: tuple[str, ...]
    game: str | None = None
    scores: tuple[Finish, ...] | None = None
    head: str | None = None
    ends_at: datetime | None = None
    time_called: bool = False


class Stage(Struct, frozen=True):
    """One round, as a draft or released. `moved` are the entrants who were placed or taken off by hand."""

    number: int
    tables: tuple[Table, ...]
    byes: tuple[str, ...]
    final: bool
    released: bool = False
    moved: frozenset[str] = frozenset()
    ends_at: datetime | None = None

    @property
    def seated(self) -> set[str]:
        return {*self.byes, *(entrant for table in self.tables for entrant in table.entrants)}

    @property
    def pairing(self) -> Round:
        return Round(tuple(table.entrants for table in self.tables), self.byes)

    def table(self, number: int) -> Table:
        for table in self.tables:
            if table.number == number:
                return table
        raise Missing("unknown_table", f"Round {self.number} has no table {number}.")


class Tournament(Struct, frozen=True, eq=False):
    setup: TournamentCreated
    settings: TournamentConfigured
    version: int
    entrants: dict[str, Entrance] = {}
    stages: tuple[Stage, ...] = ()
    drafts: int = 0
    games: tuple[str, ...] = ()  # every game that it opened, replaced ones included
    paused_at: datetime | None = None
    paused_games: tuple[str, ...] = ()
    message: str = ""
    closed: bool = False

    @property
    def active(self) -> list[str]:
        return [entrant for entrant, entrance in self.entrants.items() if entrance.active]

    @property
    def released(self) -> tuple[Stage, ...]:
        return tuple(stage for stage in self.stages if stage.released)

    @property
    def current(self) -> Stage | None:
        """The last round that was released."""
        return next(reversed(self.released), None)

    def tables(self) -> Iterator[tuple[Stage, Table]]:
        return ((stage, table) for stage in self.released for table in stage.tables)

    def stage(self, number: int) -> Stage:
        if not 1 <= number <= len(self.stages):
            raise Missing("unknown_round", f"Round {number} has not been paired.")
        return self.stages[number - 1]

    def entrance(self, entrant: str) -> Entrance:
        if entrant not in self.entrants:
            raise BadValue("unknown_entrant", f"“{entrant}” is not the id of an entrant of this tournament.")
        return self.entrants[entrant]

    def with_entrance(self, entrant: str, **changes: Any) -> Tournament:
        return replace(self, entrants=self.entrants | {entrant: replace(self.entrants[entrant], **changes)})

    def with_stage(self, number: int, **changes: Any) -> Tournament:
        return replace(
            self, stages=tuple(replace(each, **changes) if each.number == number else each for each in self.stages)
        )

    def with_table(self, stage: int, number: int, **changes: Any) -> Tournament:
        tables = self.stage(stage).tables
        return self.with_stage(
            stage, tables=tuple(replace(each, **changes) if each.number == number else each for each in tables)
        )
