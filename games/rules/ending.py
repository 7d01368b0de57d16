"""The end of a game: what brings it on, the cards, and the result."""

from msgspec.structs import replace

from eventlog.facts import Entry
from eventlog.refusals import BadValue, NotNow
from games.rules.commands import CallTime, Command, Confirm, End, Forfeit, RevealCards
from games.rules.dealing import deal_cards
from games.rules.equipment import SHARES, check_card_values
from games.rules.events import (
    CardsCounted,
    CardsRevealed,
    GameContinued,
    GameEnded,
    GameFinished,
    PlayerForfeited,
    ResultRevised,
    TimeCalled,
)
from games.rules.history import fold, fold_game, steps
from games.rules.places import result_of
from games.rules.recovery import rebuilt
from games.rules.rulebook import (
    DRAWING,
    KEEPER,
    REFEREE,
    REVEALING,
    SEAT,
    SERVER,
    TRIAL_REASON,
    UNFINISHED,
    rule,
)
from games.rules.state import Game, Play, Result
from games.rules.turn import Turn, reason_given

MOST_DROPS_WITHOUT_A_SWEEP = 5


def full_draw(play: Play) -> int:
    """The tiles that one round needs."""
    return len(play.active) * SHARES[len(play.active)]


def end_if_due(turn: Turn) -> None:
    """Between rounds: end the game if it cannot or may not go on."""
    play = turn.play
    latest = play.rounds[-MOST_DROPS_WITHOUT_A_SWEEP:]
    if len(play.active) < 2:
        turn.emit(GameEnded("forfeits"))
    elif play.pouch < full_draw(play):
        turn.emit(GameEnded("pouch"))
    elif turn.game.time_called and not turn.game.begun and not play.rounds_owed:
        turn.emit(GameEnded("time"))
    elif turn.game.online and len(latest) == MOST_DROPS_WITHOUT_A_SWEEP and not any(each.swept for each in latest):
        turn.emit(GameEnded("no_sweeps"))


@rule(End, begins_with=[GameEnded], table=KEEPER, official_table=REFEREE, online=REFEREE, phases=DRAWING)
def end_early(turn: Turn, command: End) -> None:
    turn.emit(GameEnded("decision", reason_given(command.reason, "Ending a game early")))


@rule(
    CallTime,
    begins_with=[TimeCalled],
    table=REFEREE | SERVER,
    online=REFEREE | SERVER,
    phases=UNFINISHED,
    when_held=True,
    trials=lambda game, seats: [CallTime(game.time_called, TRIAL_REASON)],
)
def call_time(turn: Turn, command: CallTime) -> None:
    if turn.game.time_called != command.withdrawn:
        raise NotNow("time_call_unchanged", f"Time has {'not' if command.withdrawn else 'already'} been called.")
    turn.emit(TimeCalled(command.withdrawn, reason_given(command.reason, "Calling time")))
    if turn.play.ended == "time" and command.withdrawn:
        turn.emit(GameContinued())
    if turn.play.phase == "drawing":
        end_if_due(turn)


@rule(
    Forfeit, begins_with=[PlayerForfeited], table=KEEPER, official_table=REFEREE, online=SEAT | REFEREE, phases=DRAWING
)
def forfeit(turn: Turn, command: Forfeit) -> None:
    seat = turn.player(command.seat)
    reason = command.reason.strip() if turn.actor.kind == "seat" else reason_given(command.reason, "A forfeit")
    turn.emit(PlayerForfeited(seat, reason))
    end_if_due(turn)


def _blank_cards(game: Game, seats: tuple[int, ...]) -> list[RevealCards]:
    return [RevealCards((0,) * game.play.seats[seat - 1].cards, seat=seat) for seat in seats]


def _recover_cards(entries: tuple[Entry, ...]) -> Command:
    return rebuilt(RevealCards, entries[-1].event, {"values": (), "counted": len(entries) > 1})


@rule(
    RevealCards,
    begins_with=[CardsRevealed, CardsCounted],
    table=KEEPER,
    phases=REVEALING,
    trials=_blank_cards,
    recover=_recover_cards,
)
def reveal_cards(turn: Turn, command: RevealCards) -> None:
    """The cards in a player's hand are the truth, since the real box may differ from the tile set."""
    seat = turn.player(command.seat)
    held = turn.play.seats[seat - 1].cards
    differs = len(command.values) != held
    has_a_fair_figure = turn.play.seats[seat - 1].turned is not None  # so the real hand is known to be wrong
    if differs and (has_a_fair_figure or not command.counted):
        raise BadValue(
            "wrong_card_count", f"{turn.name(seat)} holds {held} card{'s' * (held != 1)}, not {len(command.values)}."
        )
    check_card_values(command.values)
    if differs:
        turn.emit(CardsCounted(seat, len(command.values), held))
    turn.emit(CardsRevealed(seat, command.values))


def recounts_of(game: Game) -> list[CardsCounted]:
    """Where a hand at the end differed from the log."""
    firsts = (step.entries[0].event for step in steps(game))
    return [event for event in firsts if isinstance(event, CardsCounted)][::-1]


def _check_witness(turn: Turn, witness: int | None) -> None:
    """A result needs no second signature from a referee, under protest, or once the other players have left."""
    game = turn.game
    others = [seat for seat in turn.play.active if game.setup.players[seat - 1] != turn.actor.id]
    if witness is not None:
        if turn.player(witness) not in others:
            raise BadValue("witness_required", f"{turn.name(witness)} is keeping score, so another player must sign.")
        return
    under_protest = any(protest.against is None for protest in game.protests)
    excused = turn.actor.referees or under_protest or len(turn.play.active) < 2
    if game.setup.settings.countersigned and not excused:
        raise BadValue("witness_required", "A second player must sign this result as its `witness`, or protest it.")


def _trial_confirmations(game: Game, seats: tuple[int, ...]) -> list[Confirm]:
    return [Confirm(witness) for witness in (None, *seats)]


@rule(Confirm, begins_with=[GameFinished], table=KEEPER, phases=REVEALING, trials=_trial_confirmations)
def confirm(turn: Turn, command: Confirm) -> None:
    seats = turn.play.seats
    if hidden := [seat for seat in turn.play.active if seats[seat - 1].cards and seats[seat - 1].values is None]:
        raise NotNow("cards_missing", f"Type the card values of {turn.names(hidden)} first.")
    _check_witness(turn, command.witness)
    result = result_of(turn.game)
    turn.emit(GameFinished(result.totals, result.places, witness=command.witness))


def finish_online(turn: Turn) -> None:
    assert turn.world.seed is not None
    for seat, values in deal_cards(turn.game, turn.world.seed).items():
        turn.emit(CardsRevealed(seat, values))
    result = result_of(turn.game)
    turn.emit(GameFinished(result.totals, result.places, turn.world.seed))


def keep_result_current(turn: Turn) -> None:
    """After any command: finish an online game that nobody can appeal, and restate a result that has changed."""
    game, play = turn.game, turn.play
    if game.online and game.phase == "revealing" and not play.holds:
        if not any(bust.appealable and bust.seat in play.active for bust in play.round.busts):
            finish_online(turn)
    elif game.phase == "finished" and (result := result_of(game)) != game.announced:
        turn.emit(ResultRevised(result.totals, result.places))


@fold(PlayerForfeited)
def _forfeited(play: Play, event: PlayerForfeited, entry: Entry) -> Play:
    left = max(seat.left for seat in play.seats) + 1
    return replace(play.with_seat(event.seat, left=left, forfeit=entry.seq), drawn=())


@fold_game(TimeCalled)
def _time_called(game: Game, event: TimeCalled, entry: Entry) -> Game:
    return replace(game, time_called=not event.withdrawn)


@fold(GameEnded)
def _ended(play: Play, event: GameEnded, entry: Entry) -> Play:
    return replace(play, phase="revealing", ended=event.cause, drawn=())


@fold(GameContinued)
def _continued(play: Play, event: GameContinued, entry: Entry) -> Play:
    seats = tuple(replace(seat, values=None, turned=None) for seat in play.seats)
    return replace(play, phase="drawing", ended=None, seats=seats)


def with_card_count(play: Play, seat: int, cards: int) -> Play:
    deck = max(play.deck + play.seats[seat - 1].cards - cards, 0)
    play = play.with_seat(seat, cards=cards, values=None, turned=None, counted_after=play.round.number)
    return replace(play, deck=deck)


@fold(CardsCounted)
def _counted(play: Play, event: CardsCounted, entry: Entry) -> Play:
    return with_card_count(play, event.seat, event.cards)


@fold(CardsRevealed)
def _revealed(play: Play, event: CardsRevealed, entry: Entry) -> Play:
    return play.with_seat(event.seat, values=event.values, turned=None)


@fold(GameFinished)
def _finished(play: Play, event: GameFinished, entry: Entry) -> Play:
    return replace(play, phase="finished")


def _announced(game: Game, event: GameFinished | ResultRevised, entry: Entry) -> Game:
    return replace(game, announced=Result(event.totals, event.places))


fold_game(GameFinished)(_announced)
fold_game(ResultRevised)(_announced)
