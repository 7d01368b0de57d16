"""A referee's changes to points, cards, the lightning tile and the pouch."""

from msgspec.structs import replace

from eventlog.facts import Entry
from eventlog.refusals import BadValue, NotNow
from games.rules.commands import Adjust
from games.rules.ending import end_if_due, full_draw, with_card_count
from games.rules.events import CardsAdjusted, GameContinued, LightningMoved, PouchAdjusted, ScoreAdjusted
from games.rules.history import fold, fold_game
from games.rules.rulebook import (
    ALWAYS,
    NO_ROUND,
    REFEREE,
    TRIAL_REASON,
    rule,
)
from games.rules.state import Game, Play
from games.rules.tiles import board_of
from games.rules.turn import Turn, reason_given

LARGEST_ADJUSTMENT = 10_000


@rule(
    Adjust,
    "points",
    begins_with=[ScoreAdjusted],
    table=REFEREE,
    online=REFEREE,
    phases=ALWAYS,
    when_held=True,
    trials=lambda game, seats: [Adjust(points=1, reason=TRIAL_REASON, seat=seat) for seat in seats],
)
def adjust_points(turn: Turn, command: Adjust) -> None:
    reason = reason_given(command.reason, "An adjustment")
    change = command.points or 0
    check_change_of_points(change)
    turn.emit(ScoreAdjusted(turn.seat(command.seat), change, reason))


def check_change_of_points(change: int) -> None:
    if not 0 < abs(change) <= LARGEST_ADJUSTMENT:
        raise BadValue("bad_adjustment", f"Points change by 1 to {LARGEST_ADJUSTMENT:,}, up or down.")


@rule(
    Adjust,
    "cards",
    begins_with=[CardsAdjusted],
    table=REFEREE,
    phases=(*NO_ROUND, "finished"),
    trials=lambda game, seats: [Adjust(cards=0, reason=TRIAL_REASON, seat=seat) for seat in seats],
)
def set_card_count(turn: Turn, command: Adjust) -> None:
    """After the finish, only in a result from paper, whose totals already hold the cards' values."""
    from_paper = not turn.play.rounds and not any(any(seat.values or ()) for seat in turn.play.seats)
    if turn.play.phase == "finished" and not from_paper:
        raise NotNow("wrong_phase", "The game is finished. Rewind to before its cards were turned over.")
    reason = reason_given(command.reason, "An adjustment")
    seat = turn.seat(command.seat)
    most = turn.play.seats[seat - 1].cards + turn.play.deck
    if command.cards is None or not 0 <= command.cards <= most:
        raise BadValue("bad_adjustment", f"With what is in the deck, {turn.name(seat)} can hold 0 to {most} cards.")
    turn.emit(CardsAdjusted(seat, command.cards, reason))


@rule(Adjust, "lightning", begins_with=[LightningMoved], table=REFEREE, phases=NO_ROUND, fixed={"lightning": True})
def move_lightning(turn: Turn, command: Adjust) -> None:
    if not turn.play.lightning:
        raise NotNow("lightning_not_held", "Nobody holds the lightning tile, so it cannot be moved.")
    reason = reason_given(command.reason, "An adjustment")
    seat = turn.seat(command.seat)
    if not command.lightning:
        raise BadValue("bad_adjustment", "Send `lightning: true` with the seat that should hold it instead.")
    if seat == turn.play.lightning:
        raise BadValue("bad_adjustment", f"{turn.name(seat)} already holds the lightning tile.")
    turn.emit(LightningMoved(seat, reason))


@rule(
    Adjust,
    "pouch",
    begins_with=[PouchAdjusted],
    table=REFEREE,
    phases=NO_ROUND,
    trials=lambda game, seats: [Adjust(pouch=0, reason=TRIAL_REASON)],
)
def recount_pouch(turn: Turn, command: Adjust) -> None:
    reason = reason_given(command.reason, "An adjustment")
    pouch = command.pouch
    most = len(board_of(turn.game.setup.tile_set.tiles))
    if pouch is None or not 0 <= pouch <= most:
        raise BadValue("bad_adjustment", f"The pouch holds 0 to {most} tiles.")
    turn.emit(PouchAdjusted(pouch, reason))
    if turn.play.ended == "pouch" and pouch >= full_draw(turn.play):
        turn.emit(GameContinued())
    if turn.play.phase == "drawing":
        end_if_due(turn)


@fold_game(ScoreAdjusted)
def _score_adjusted(game: Game, event: ScoreAdjusted, entry: Entry) -> Game:
    adjusted = list(game.adjusted)
    adjusted[event.seat - 1] += event.points
    return replace(game, adjusted=tuple(adjusted))


@fold(CardsAdjusted)
def _cards_adjusted(play: Play, event: CardsAdjusted, entry: Entry) -> Play:
    return with_card_count(play, event.seat, event.cards)


@fold(LightningMoved)
def _lightning_moved(play: Play, event: LightningMoved, entry: Entry) -> Play:
    return replace(play, lightning=event.seat)


@fold(PouchAdjusted)
def _pouch_adjusted(play: Play, event: PouchAdjusted, entry: Entry) -> Play:
    return replace(play, pouch=event.pouch, pouch_counted_after=play.round.number)
