"""A table's result, from its game or from paper, and the standings that follow."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from eventlog.refusals import BadValue, NotNow
from games.rules import Game
from games.rules.equipment import MOST_CARDS
from games.rules.places import Finisher, places
from games.rules.turn import reason_given
from tournaments.rules import events as e
from tournaments.rules.ranking import Result, Standing, standings
from tournaments.rules.state import Table, Tournament


class PaperScore(Struct, frozen=True, forbid_unknown_fields=True):
    """Of several who `forfeited`, list the first to leave first."""

    entrant: Annotated[str, Meta(max_length=36)]
    total: Annotated[int, Meta(ge=-100_000, le=100_000)]
    cards: Annotated[int, Meta(ge=0, le=MOST_CARDS)] = 0
    forfeited: bool = False


def scores_of(game: Game) -> tuple[e.Finish, ...] | None:
    if game.result is None:
        return None
    seats = zip(game.setup.players, game.result.totals, game.play.seats, game.result.places, strict=True)
    return tuple(e.Finish(player, total, seat.cards, place, bool(seat.left)) for player, total, seat, place in seats)


def follow_game(state: Tournament, game_id: str, game: Game, head: str) -> list[e.TournamentEvent]:
    """What the tournament records when one of its games has changed."""
    for stage, table in state.tables():
        if table.game == game_id:
            if scores := scores_of(game):
                return [e.ResultRecorded(stage.number, table.number, game_id, game.version, head, scores)]
            if table.head:
                return [e.ResultWithdrawn(stage.number, table.number, game_id)]
    return []


def paper_result(
    state: Tournament, number: int, table_number: int, typed: Sequence[PaperScore], reason: str
) -> list[e.PaperResultEntered]:
    """Nothing, if this very result is there already."""
    stage = state.stage(number)
    table = stage.table(table_number)
    if not stage.released:
        raise NotNow("round_not_released", f"Round {number} is still a draft.")
    if sorted(each.entrant for each in typed) != sorted(table.entrants):
        raise BadValue(
            "bad_scores", f"Give one score for each of the {len(table.entrants)} players at table {table_number}."
        )
    if all(each.forfeited for each in typed):
        raise BadValue("bad_scores", "The last player left does not forfeit, but wins.")
    placed = places([Finisher(each.total, each.cards, at if each.forfeited else 0) for at, each in enumerate(typed, 1)])
    scores = tuple(
        e.Finish(each.entrant, each.total, each.cards, place, each.forfeited)
        for each, place in zip(typed, placed, strict=True)
    )
    if table.scores and set(table.scores) == set(scores):
        return []
    return [
        e.PaperResultEntered(
            number, table_number, scores, reason_given(reason, "Replacing a result") if table.scores else reason.strip()
        )
    ]


def standings_of(state: Tournament) -> list[Standing]:
    """The final table earns no points. It orders its players, above everyone else."""
    games = [
        [Result(each.entrant, each.total, each.place) for each in table.scores]
        for stage, table in state.tables()
        if table.scores and not stage.final
    ]
    byes = [entrant for stage in state.released for entrant in stage.byes]
    rows = standings(state.entrants, games, byes, state.settings.tie_breaks)
    final = next((table for stage, table in state.tables() if stage.final and table.scores), None)
    return _after_final(rows, final) if final else rows


def _after_final(rows: list[Standing], final: Table) -> list[Standing]:
    place = {each.entrant: each.place for each in final.scores or ()}
    merit = {row.entrant: (place.get(row.entrant, len(place) + 1), row.rank) for row in rows}
    merits = sorted(merit.values())
    return [
        replace(
            row,
            rank=merits.index(own) + 1,
            shared=merits.count(own) > 1,
            decided_by="final" if row.entrant in place else row.decided_by,
        )
        for row in sorted(rows, key=lambda row: merit[row.entrant])
        for own in [merit[row.entrant]]
    ]
