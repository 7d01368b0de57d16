"""A table's result, from its game or from paper."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from eventlog.refusals import BadValue, NotNow
from games.rules import Game
from games.rules.equipment import MOST_CARDS, TileSet
from games.rules.places import Finisher, places
from games.rules.tiles import IVORY_POINTS, read_tiles
from games.rules.turn import reason_given
from tournaments.rules import events as e
from tournaments.rules.state import Name, Tournament

HIGHEST_TOTAL = 100_000


class PaperScore(Struct, frozen=True, forbid_unknown_fields=True):
    """Of several who `forfeited`, list the first to leave first."""

    entrant: Annotated[str, Meta(max_length=36)]
    total: Annotated[int, Meta(ge=-HIGHEST_TOTAL, le=HIGHEST_TOTAL)]
    cards: Annotated[int, Meta(ge=0, le=MOST_CARDS)] = 0
    forfeited: bool = False


def scores_of(game: Game) -> tuple[e.Finish, ...] | None:
    if game.result is None:
        return None
    callers = {game.setup.players[call.seat - 1] for played in game.play.rounds for call in played.calls}
    seats = zip(game.setup.players, game.result.totals, game.play.seats, game.result.places, strict=True)
    return tuple(
        e.Finish(player, total, seat.cards, place, bool(seat.left), called=total <= 0 and player in callers)
        for player, total, seat, place in seats
    )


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
    if table.scores:
        reason_given(reason, "Replacing a result")
    return [e.PaperResultEntered(number, table_number, scores, reason.strip())]


def doubts_about(typed: Sequence[PaperScore], tile_set: TileSet, name: Name) -> list[str]:
    """What looks like a slip in a paper result. The rules take it all the same, since a referee may have cause."""
    every_tile = IVORY_POINTS * len(read_tiles(tile_set.tiles))
    doubts = []
    for each in typed:
        if each.total > every_tile:
            doubts.append(f"{name(each.entrant)} has {each.total:,}, and all the tiles are worth {every_tile:,}.")
        if each.total < 0:
            doubts.append(f"{name(each.entrant)} has {each.total:,}, which is below zero.")
    cards = sum(each.cards for each in typed)
    if cards > len(tile_set.cards):
        doubts.append(f"The table holds {cards} cards, and the box has {len(tile_set.cards)}.")
    if not any(each.total or each.forfeited for each in typed):
        doubts.append("Nobody has any points, so the game will count as not played.")
    return doubts
