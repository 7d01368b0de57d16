"""What a change to one round does to the whole game. Corrections and reversals both end in this one event."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from eventlog.facts import Entry, event
from games.rules.ending import end_if_due, full_draw
from games.rules.events import BustCause, GameEvent
from games.rules.history import fold
from games.rules.rescoring import rescored
from games.rules.scoring import clean_up_if_done
from games.rules.state import Busted, Play, Round, Seat, TieRuling, Verdict
from games.rules.tiles import board_of, flipped, write_tiles
from games.rules.turn import Turn


class RestatedCall(Struct, frozen=True):
    seat: int
    word: str
    status: Literal["waiting", "scored", "bust"]
    points: int
    cards: int
    flipped: int


class RestatedBust(Struct, frozen=True):
    seat: int
    cause: BustCause
    against: int | None


class RestatedVerdict(Struct, frozen=True):
    """`valid` is what the table heard. With `overturned`, the word was later fixed and ruled otherwise."""

    case: int
    ruling: int
    seat: int
    word: str
    valid: bool
    challenger: int
    challenger_was_bust: bool
    overturned: bool


class RestatedTie(Struct, frozen=True):
    ruling: int
    order: tuple[int, ...]
    by_referee: bool


class RestatedRound(Struct, frozen=True):
    """`calls` are in order. `corrections` and `reversed_rulings` give the `seq` of each that it now has."""

    round: int
    tiles: str
    orange: tuple[int, ...]
    calls: tuple[RestatedCall, ...]
    busts: tuple[RestatedBust, ...]
    lightning: int | None
    recycled: tuple[int, ...]
    swept: tuple[int, ...]
    verdicts: tuple[RestatedVerdict, ...]
    ties: tuple[RestatedTie, ...]
    corrections: tuple[int, ...]
    reversed_rulings: tuple[int, ...]


class RestatedSeat(Struct, frozen=True):
    """`points` are from words alone. With `fair_figure`, `values` stand in for cards that were already turned over."""

    points: int
    cards: int
    values: tuple[int, ...] | None
    fair_figure: bool


@event("play_restated")
class PlayRestated(GameEvent, frozen=True):
    """The outcome of the correction or the reversal at `cause`: the rounds that changed, and all that is held now."""

    cause: int
    rounds: tuple[RestatedRound, ...]
    seats: tuple[RestatedSeat, ...]
    lightning: int | None
    pouch: int
    deck: int


def restate(turn: Turn, changed: Round, cause: int, mistyped: bool) -> None:
    """Score this round and all later ones again.

    If it was `mistyped`, the table really played it the new way, so the pouch follows. If not, the real tiles are gone.
    """
    play = turn.play
    old = [played for played in play.rounds if played.number >= changed.number]
    new = _rounds_again(turn, [changed, *old[1:]], mistyped)
    lightning = _holder(play, old, new)
    seats = tuple(_seat(turn, number, old, new, mistyped) for number in turn.game.numbers)
    drawn = sum(seat.cards for seat in seats) - sum(seat.cards for seat in play.seats)
    counted_since = mistyped and play.pouch_counted_after >= changed.number
    pouch = play.pouch if counted_since else _pouch(play, old, new, lightning)
    rounds = [_outcome(now) for was, now in zip(old, new, strict=True) if _outcome(now) != _outcome(was)]
    turn.emit(PlayRestated(cause, tuple(rounds), seats, lightning, pouch, max(play.deck - drawn, 0)))
    clean_up_if_done(turn)
    if turn.play.phase == "drawing" and turn.play.pouch < full_draw(turn.play):
        end_if_due(turn)


def _cards_drawn(rounds: list[Round], seat: int | None = None) -> int:
    return sum(call.cards for played in rounds for call in played.calls if seat in (None, call.seat))


def _taker(rounds: list[Round]) -> int | None:
    return next((played.lightning for played in rounds if played.lightning), None)


def _rounds_again(turn: Turn, rounds: list[Round], mistyped: bool) -> list[Round]:
    deck = turn.play.deck + _cards_drawn(rounds)
    lightning = _taker([played for played in turn.play.rounds if played.number < rounds[0].number])
    again = []
    for played in rounds:
        ruled = rescored(turn, played, deck, lightning)
        if turn.play.is_in_play(played):
            real = replace(ruled, recycled=(), swept=())
        elif mistyped and played is rounds[0]:
            real = rescored(turn, _as_the_table_heard_it(played), deck, lightning)
        else:
            real = played
        again.append(replace(ruled, board=real.board, recycled=real.recycled, swept=real.swept))
        deck -= _cards_drawn([ruled])
        lightning = lightning or ruled.lightning
    return again


def _as_the_table_heard_it(played: Round) -> Round:
    for tie in played.ties:
        if tie.ruling in played.reversed_rulings:
            played = played.in_order(tie.order)
    verdicts = tuple(replace(verdict, overturned=False) for verdict in played.verdicts)
    return replace(played, verdicts=verdicts, reversed_rulings=())


def _holder(play: Play, old: list[Round], new: list[Round]) -> int | None:
    """It stays where it is if an earlier round gave it out, or a referee has moved it."""
    return _taker(new) if play.lightning == _taker(old) else play.lightning


def _pouch(play: Play, old: list[Round], new: list[Round], lightning: int | None) -> int:
    def outside(rounds: list[Round], holder: int | None) -> int:
        last = rounds[-1]
        on_table = len(last.board) - bool(last.lightning) if play.is_in_play(last) else 0
        return sum(len(played.swept) for played in rounds) + bool(holder) + on_table

    return max(play.pouch + outside(old, play.lightning) - outside(new, lightning), 0)


def _seat(turn: Turn, number: int, old: list[Round], new: list[Round], mistyped: bool) -> RestatedSeat:
    seat = turn.play.seats[number - 1]

    def points(rounds: list[Round]) -> int:
        return sum(call.points for played in rounds for call in played.calls if call.seat == number)

    def cards(rounds: list[Round]) -> int:
        """A count of the real cards has already put right whatever was mistyped before it."""
        return _cards_drawn([each for each in rounds if not mistyped or each.number > seat.counted_after], number)

    held = max(seat.cards + cards(new) - cards(old), 0)
    turned = _turned_over(turn.play, seat)
    fair_figure = turned is not None and len(turned) != held
    values = seat.values if held == seat.cards or turned is None else _fair_values(turn, turned, held)
    return RestatedSeat(seat.points + points(new) - points(old), held, values, fair_figure)


def _turned_over(play: Play, seat: Seat) -> tuple[int, ...] | None:
    """The seat's real cards, once they are known. A finished game knows them of all who stayed."""
    known = seat.values if seat.turned is None else seat.turned
    return () if known is None and play.phase == "finished" and not seat.left else known


def _fair_values(turn: Turn, turned: tuple[int, ...], count: int) -> tuple[int, ...]:
    """Nobody can tell which cards came from which word.

    So one that goes is worth the mean of the hand, and one that is owed the mean of the deck.
    """
    if count < len(turned):
        return _shared_out(round(sum(turned) * count / len(turned)), count)
    deck = turn.game.setup.tile_set.cards
    owed = count - len(turned)
    return turned + _shared_out(round(sum(deck) * owed / max(len(deck), 1)), owed)


def _shared_out(total: int, count: int) -> tuple[int, ...]:
    return tuple((total + index) // count for index in range(count))


def _outcome(played: Round) -> RestatedRound:
    return RestatedRound(
        round=played.number,
        tiles=write_tiles(played.board),
        orange=tuple(at for at, tile in enumerate(played.board) if tile.side == "orange"),
        calls=tuple(RestatedCall(c.seat, c.word, c.status, c.points, c.cards, c.flipped) for c in played.calls),
        busts=tuple(RestatedBust(b.seat, b.cause, b.against) for b in sorted(played.busts, key=lambda b: b.seat)),
        lightning=played.lightning,
        recycled=played.recycled,
        swept=played.swept,
        verdicts=tuple(RestatedVerdict(**asdict(verdict)) for verdict in played.verdicts),
        ties=tuple(RestatedTie(**asdict(tie)) for tie in played.ties),
        corrections=played.corrections,
        reversed_rulings=played.reversed_rulings,
    )


def _bust(played: Round, outcome: RestatedBust, entry: Entry) -> Busted:
    """One that stands as it did keeps its evidence, and any right of appeal."""
    earlier = played.bust_of(outcome.seat)
    if earlier and (earlier.cause, earlier.against) == (outcome.cause, outcome.against):
        return earlier
    return Busted(outcome.seat, outcome.cause, entry.at, entry.command - 1, False, outcome.against, None)


def _round(played: Round, outcome: RestatedRound, entry: Entry) -> Round:
    earlier = {call.seat: call for call in played.calls}
    calls = [replace(earlier[call.seat], **asdict(call)) for call in outcome.calls]
    return replace(
        played,
        board=flipped(board_of(outcome.tiles), outcome.orange),
        calls=tuple(calls),
        busts=tuple(_bust(played, each, entry) for each in outcome.busts),
        lightning=outcome.lightning,
        recycled=outcome.recycled,
        swept=outcome.swept,
        verdicts=tuple(Verdict(**asdict(verdict)) for verdict in outcome.verdicts),
        ties=tuple(TieRuling(**asdict(tie)) for tie in outcome.ties),
        corrections=outcome.corrections,
        reversed_rulings=outcome.reversed_rulings,
    )


@fold(PlayRestated)
def _restated(play: Play, event: PlayRestated, entry: Entry) -> Play:
    outcomes = {outcome.round: outcome for outcome in event.rounds}

    def again(played: Round) -> Round:
        return _round(played, outcomes[played.number], entry) if played.board and played.number in outcomes else played

    def holding(seat: Seat, outcome: RestatedSeat) -> Seat:
        turned = _turned_over(play, seat) if outcome.fair_figure else None
        return replace(seat, points=outcome.points, cards=outcome.cards, values=outcome.values, turned=turned)

    return replace(
        play,
        round=again(play.round),
        past=tuple(map(again, play.past)),
        seats=tuple(map(holding, play.seats, event.seats)),
        lightning=event.lightning,
        pouch=event.pouch,
        deck=event.deck,
    )
