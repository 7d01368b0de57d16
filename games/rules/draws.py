"""Drawing and dropping the tiles, and drawing again when no word can be made."""

from typing import Literal

from msgspec.structs import replace

from eventlog.facts import Entry
from eventlog.refusals import BadValue, NotNow
from games.rules.commands import Command, Draw, Redraw
from games.rules.dealing import deal_tiles
from games.rules.ending import end_if_due, full_draw
from games.rules.equipment import SHARES
from games.rules.events import GameContinued, RoundRedrawn, TilesDrawn, TilesDropped, TilesRecycled
from games.rules.history import fold, fold_game
from games.rules.penalties import apply_penalties
from games.rules.recovery import rebuilt
from games.rules.rulebook import (
    CALLING,
    DRAWING,
    KEEPER,
    SEAT,
    rule,
)
from games.rules.state import Game, Play, Round
from games.rules.tiles import LIGHTNING, board_of, read_tiles, write_tiles
from games.rules.turn import Turn


def _trial_draws(game: Game, seats: tuple[int, ...]) -> list[Draw]:
    if game.online:
        return [Draw(seat=seat) for seat in seats]
    return [Draw(tiles="A" * full_draw(game.play))]


def _recover_draw(entries: tuple[Entry, ...]) -> Command:
    """A table types the tiles that dropped. A seat online only draws."""
    drops = [entry.event for entry in entries if isinstance(entry.event, TilesDropped)]
    if entries[0].actor.kind != "seat" and drops:
        return rebuilt(Draw, drops[0], {})
    return rebuilt(Draw, entries[0].event, {})


@rule(
    Draw,
    begins_with=[TilesDrawn, GameContinued],
    table=KEEPER,
    online=SEAT,
    phases=DRAWING,
    trials=_trial_draws,
    recover=_recover_draw,
)
def draw(turn: Turn, command: Draw) -> None:
    if not turn.game.online:
        tiles = checked_tiles(turn, command.tiles or "")
        if turn.play.ended:
            turn.emit(GameContinued())
        draw_for(turn, turn.play.active)
        turn.emit(TilesDropped(turn.play.round.number + 1, tiles))
        apply_penalties(turn)
        return
    seat = turn.player(command.seat)
    if seat in turn.play.drawn:
        raise NotNow("already_drawn", f"{turn.name(seat)} has already drawn.")
    if command.tiles is not None:
        raise BadValue("bad_tiles", "Online, the server chooses the tiles. Leave `tiles` out.")
    draw_for(turn, (seat,))


def draw_for(turn: Turn, seats: tuple[int, ...]) -> None:
    for seat in seats:
        turn.emit(TilesDrawn(seat, SHARES[len(turn.play.active)]))
    all_drawn = len(turn.play.drawn) == len(turn.play.active)
    if turn.game.online and all_drawn and not turn.game.setup.settings.drop_seconds:
        drop_dealt_tiles(turn)


def drop_dealt_tiles(turn: Turn) -> None:
    assert turn.world.seed is not None
    board = deal_tiles(turn.game, turn.world.seed, full_draw(turn.play))
    turn.emit(TilesDropped(turn.play.round.number + 1, write_tiles(board)))


def checked_tiles(turn: Turn, typed: str) -> str:
    """A real draw is checked only for its size and its lightning tile: the box may differ from our set."""
    board, due = read_tiles(typed), full_draw(turn.play)
    if len(board) != due:
        raise BadValue(
            "wrong_tile_count",
            f"{len(turn.play.active)} players draw {due} tiles in all, lightning included, but that is {len(board)}.",
        )
    tiles = write_tiles(board)
    if LIGHTNING in tiles and turn.play.lightning:
        raise BadValue("lightning_gone", f"{turn.name(turn.play.lightning)} already holds the lightning tile.")
    if LIGHTNING in tiles and LIGHTNING not in turn.game.setup.tile_set.tiles:
        raise BadValue("lightning_gone", "This game's tile set has no lightning tile.")
    return tiles


@rule(Redraw, begins_with=[RoundRedrawn], table=KEEPER, phases=CALLING)
def declare_no_word(turn: Turn, command: Redraw) -> None:
    if calls := turn.play.round.calls:
        raise NotNow(
            "word_already_called", f"{turn.name(calls[0].seat)} has called {calls[0].word}, so the tiles stay."
        )
    redraw(turn, "no_word")


def redraw(turn: Turn, cause: Literal["no_word", "tie"]) -> None:
    positions = tuple(range(len(turn.play.round.board)))
    turn.emit(RoundRedrawn(cause))
    turn.emit(TilesRecycled(positions))
    end_if_due(turn)


@fold(TilesDrawn)
def _drawn(play: Play, event: TilesDrawn, entry: Entry) -> Play:
    return replace(play, drawn=(*play.drawn, event.seat))


@fold(TilesDropped)
def _dropped(play: Play, event: TilesDropped, entry: Entry) -> Play:
    board = board_of(event.tiles)
    return replace(
        play,
        phase="calling",
        pouch=play.pouch - len(board),
        drawn=(),
        rounds_owed=max(play.rounds_owed - 1, 0),
        past=play.rounds,
        round=Round(event.round, board, dropped=entry.seq),
        penalties=(),
    )


@fold_game(TilesDropped)
def _reached(game: Game, event: TilesDropped, entry: Entry) -> Game:
    return replace(game, furthest_round=max(game.furthest_round, event.round))


@fold(RoundRedrawn)
def _redrawn(play: Play, event: RoundRedrawn, entry: Entry) -> Play:
    past = (*play.past, replace(play.round, redrawn=True))
    return replace(play, phase="drawing", past=past, round=Round(play.round.number, redrawn=True))
