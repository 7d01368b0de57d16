"""Busts, and the help that can save a player from one."""

from eventlog.facts import Entry
from eventlog.refusals import BadValue
from games.rules.calls import check_one_left, restated_word, silent_player, to_scoring_if_all_called
from games.rules.commands import Bust, Help
from games.rules.events import BustCause, HelpGiven, HelpRefused, PlayerBusted
from games.rules.history import fold
from games.rules.rulebook import (
    CALLING,
    KEEPER,
    SCORING,
    SEAT,
    open_seat,
    rule,
    silent_seats,
)
from games.rules.scoring import clean_up_if_done
from games.rules.state import Busted, Game, Play
from games.rules.tiles import must_spell, read_word, spell
from games.rules.turn import Turn


@rule(
    Bust,
    "pass",
    begins_with=[PlayerBusted],
    table=KEEPER,
    online=SEAT,
    phases=CALLING,
    when_held=True,
    fixed={"cause": "pass"},
    seats=silent_seats,
)
def pass_the_round(turn: Turn, command: Bust) -> None:
    record_bust(turn, silent_player(turn, command.seat), command)


@rule(
    Bust,
    "timeout",
    begins_with=[PlayerBusted],
    table=KEEPER,
    phases=CALLING,
    when_held=True,
    fixed={"cause": "timeout"},
    seats=silent_seats,
)
def time_out(turn: Turn, command: Bust) -> None:
    seat = silent_player(turn, command.seat)
    if not turn.play.round.timer_at:
        check_one_left(turn)
    record_bust(turn, seat, command)


@rule(
    Bust,
    "unmakeable",
    begins_with=[PlayerBusted],
    table=KEEPER,
    phases=SCORING,
    fixed={"cause": "unmakeable"},
    seats=open_seat,
)
def bust_unmakeable_word(turn: Turn, command: Bust) -> None:
    call = turn.open_call(turn.player(command.seat))
    if spell(call.word, turn.play.round.board):
        raise BadValue("word_makeable", f"The tiles can make {call.word}. Score it, or challenge it.")
    record_bust(turn, call.seat, command)


def record_bust(turn: Turn, seat: int, command: Bust) -> None:
    bust(turn, seat, command.cause, reason=command.reason.strip(), tapped_ms=turn.tapped(command.tapped_ms))
    clean_up_if_done(turn)


def bust(
    turn: Turn,
    seat: int,
    cause: BustCause,
    *,
    reason: str = "",
    against: int | None = None,
    final: bool = False,
    tapped_ms: int | None = None,
) -> None:
    """Nobody busts twice in a round. A scored word loses its points; its flips, cards and lightning stand."""
    if not turn.play.round.bust_of(seat):
        call = turn.play.round.call_of(seat)
        appealable = cause in ("timeout", "challenge") and not final
        turn.emit(PlayerBusted(seat, cause, call.points if call else 0, appealable, against, reason, tapped_ms))


def _help_refused_by_all(game: Game, seats: tuple[int, ...]) -> list[Help]:
    return [Help(refused_by=tuple(set(game.play.active) - {seat}), seat=seat) for seat in seats]


@rule(
    Help,
    begins_with=[HelpGiven, HelpRefused],
    table=KEEPER,
    phases=SCORING,
    seats=open_seat,
    trials=_help_refused_by_all,
)
def help_player(turn: Turn, command: Help) -> None:
    call = turn.open_call(turn.player(command.seat))
    typed = call.word if command.word is None else command.word
    for seat in command.refused_by:
        if seat == call.seat or seat not in turn.play.active:
            raise BadValue("not_an_opponent", f"Seat {seat} is no opponent of {turn.name(call.seat)}.")
    if command.refused_by:
        turn.emit(HelpRefused(call.seat, read_word(typed), tuple(sorted(set(command.refused_by)))))
        bust(turn, call.seat, "unhelped")
        clean_up_if_done(turn)
    else:
        word = restated_word(turn, call, typed)
        must_spell(word, turn.play.round.board, "Help restores the word that was spoken.")
        turn.emit(HelpGiven(call.seat, word))


@fold(PlayerBusted)
def _busted(play: Play, event: PlayerBusted, entry: Entry) -> Play:
    busted = Busted(
        event.seat,
        event.cause,
        entry.at,
        before=entry.command - 1,
        appealable=event.appealable,
        against=event.against,
        tapped_ms=event.tapped_ms,
        after_scoring=event.points_lost > 0,
    )
    play = play.with_round(busts=(*play.round.busts, busted)).with_call(event.seat, status="bust", points=0)
    play = play.with_seat(event.seat, points=play.seats[event.seat - 1].points - event.points_lost)
    return to_scoring_if_all_called(play)


@fold(HelpGiven)
def _helped(play: Play, event: HelpGiven, entry: Entry) -> Play:
    return play.with_call(event.seat, word=event.word)
