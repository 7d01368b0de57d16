"""A ruling that a protest has turned round. It is worked out from the play that stands, so it counts once."""

from msgspec.structs import replace

from eventlog.facts import SERVER, Entry, event
from games.rules.events import CaseSettled, GameEvent, GameRewound, ScoreAdjusted
from games.rules.history import fold_game, log_of, moments
from games.rules.places import result_of, total_of
from games.rules.restatements import PlayRestated, restate
from games.rules.state import Game, Reversal, Round
from games.rules.struck import is_replaced, standing_ruling, struck_out
from games.rules.turn import Turn, World

POINTS_GO_WITH_THEIR_RULING_SINCE_VERSION = 3


@event("ruling_reversed")
class RulingReversed(GameEvent, frozen=True):
    """The protest `case` turned round the decision at `ruling`. A `play_restated` follows, with the outcome.

    `points` are the referee's own changes by seat, if they gave any.
    """

    case: int
    ruling: int
    points: tuple[int, ...] | None = None


def is_reversed(game: Game, ruling: int) -> bool:
    return any(ruling in (reversal.ruling, reversal.turns) for reversal in game.reversals)


def ruling_to_turn(game: Game, ruling: Entry) -> int | None:
    """The verdict, tie or penalty that would go the other way. None if it has no one other way, as a tie of three."""
    decision = ruling.event
    if not isinstance(decision, CaseSettled):
        took_a_word = any(ruling.seq in played.penalties + played.reversed_rulings for played in game.play.rounds)
        return ruling.seq if took_a_word else None
    if decision.kind == "appeal":
        return _appealed_verdict(game, decision)
    for played in game.play.rounds:
        of_several = any(tie.ruling == ruling.seq and len(tie.order) > 2 for tie in played.ties)
        if ruling.seq in played.rulings and not of_several and not played.redrawn:
            return ruling.seq
    return None


def _appealed_verdict(game: Game, appeal: CaseSettled) -> int | None:
    """The one that now stands on the word. A bust by the timer has none."""
    then = next(moment for moment in moments(game) if moment.entries[0].seq == appeal.case).play.round
    appealed = then.verdict_that_bust(appeal.seats[0])
    verdicts = [each for played in game.play.rounds if played.dropped == then.dropped for each in played.verdicts]
    return next((each.ruling for each in verdicts if appealed and each.seat == appealed.seat), None)


def reverse(turn: Turn, protest: int, ruling: int, points: tuple[int, ...] | None, reason: str) -> None:
    """With `points`, adjustments make up the difference between them and what the other ruling gives."""
    before = scores_of(turn.game)
    turn.emit(RulingReversed(protest, ruling, points))
    _turn_round(turn, ruling)
    if points is None:
        return
    wanted = dict(enumerate(points, 1))
    for seat, was, now in zip(turn.game.numbers, before, scores_of(turn.game), strict=True):
        if difference := wanted.get(seat, 0) - (now - was):
            turn.emit(ScoreAdjusted(seat, difference, reason, protest))


def scores_of(game: Game) -> list[int]:
    """As screens show them: totals once the game has finished, and points until then."""
    return [total_of(game, seat) if game.phase == "finished" else game.points(seat) for seat in game.numbers]


def _round_to_turn(game: Game, ruling: int | None) -> Round | None:
    """A round that is back in play is turned when it is over, since the table plays it by the ruling that it heard."""
    for played in game.play.rounds:
        is_due = ruling in played.rulings + played.penalties and ruling not in played.reversed_rulings
        if is_due and not game.play.is_in_play(played):
            return played
    return None


def _turn_round(turn: Turn, ruling: int) -> None:
    played = _round_to_turn(turn.game, ruling)
    if played is None:
        return
    for tie in played.ties:
        if tie.ruling == ruling:
            played = played.in_order(tie.order[::-1])
    if ruling in played.penalties:
        played = replace(played, busts=tuple(bust for bust in played.busts if bust.before + 1 != ruling))
    restate(turn, replace(played, reversed_rulings=(*played.reversed_rulings, ruling)), ruling, mistyped=False)


def keep_reversals(turn: Turn) -> None:
    """After any command: a reversal counts while its ruling stands, and not once that is struck out or replaced."""
    if not turn.game.reversals:
        return
    revises = any(isinstance(entry.event, GameRewound | PlayRestated) for entry in turn.entries)
    for reversal in turn.game.reversals:
        if reversal.turns and not any(hold.kind == "appeal" for hold in turn.play.holds):
            _turn_round(turn, reversal.turns)
        if revises:
            _keep_points(turn, reversal)


def _keep_points(turn: Turn, reversal: Reversal) -> None:
    """Take back the points that the referee gave with it, or give them again."""
    log = log_of(turn.before) + turn.entries
    adjustments = [(entry.command, entry.event) for entry in log if isinstance(entry.event, ScoreAdjusted)]
    given = [each for command, each in adjustments if command == reversal.decided]
    since = [each for command, each in adjustments if command != reversal.decided and each.case == reversal.protest]
    if not given:
        return
    if reversal.ruling in struck_out(turn.game):
        counts = turn.game.rules_version < POINTS_GO_WITH_THEIR_RULING_SINCE_VERSION
    else:
        counts = not is_replaced(turn.game, log[reversal.ruling - 1])
    for each in given:
        held = each.points + sum(later.points for later in since if later.seat == each.seat)
        if difference := (each.points if counts else 0) - held:
            turn.emit(ScoreAdjusted(each.seat, difference, each.reason, reversal.protest))


def as_if_reversed(game: Game, case: int) -> Game | None:
    """The game after a protest against this case, to be looked at and never stored. None if that cannot be told."""
    ruling = standing_ruling(game, case)
    turns = ruling and ruling_to_turn(game, ruling)
    if not turns or _round_to_turn(game, turns) is None:
        return None
    trial = Turn(game, SERVER, World(game.entries[0].at, is_word=lambda word: True))
    _turn_round(trial, turns)
    return replace(trial.game, announced=result_of(trial.game))


@fold_game(RulingReversed)
def _reversed(game: Game, event: RulingReversed, entry: Entry) -> Game:
    reversals = [replace(each, turns=event.ruling) if each.protest == event.case else each for each in game.reversals]
    return replace(game, reversals=tuple(reversals))
