"""Scoring a round again from its tiles, its calls and its decisions, by the same rules that scored it at first."""

from msgspec.structs import replace

from games.rules.busts import bust
from games.rules.scoring import clean_up_if_done, score_word
from games.rules.state import Call, Play, Round, Seat
from games.rules.tiles import Tile, spell
from games.rules.turn import Turn


def unreached(play: Play, played: Round) -> tuple[int, ...]:
    """The seats whose words have not had their turn, in a round that is still in play."""
    if not play.is_in_play(played):
        return ()
    callers = play.round.callers
    return callers[callers.index(play.open_call.seat) :] if play.open_call else callers


def rescored(turn: Turn, played: Round, deck: int, lightning: int | None) -> Round:
    """`played` may have new words, tiles or reversals. `deck` and `lightning` are as they were at its drop."""
    if played.redrawn:
        return played
    waiting = unreached(turn.play, played)
    trial = _at_the_first_word(turn, played, deck, lightning)
    for earlier in played.busts:
        if _flipped_nothing(played, earlier.seat):
            bust(trial, earlier.seat, earlier.cause)
    while (call := trial.play.open_call) and call.seat not in waiting:
        _take_word(trial, played, call)
    for earlier in played.busts:
        if earlier.cause == "penalty":
            bust(trial, earlier.seat, "penalty")
    clean_up_if_done(trial)
    return trial.play.round


def _at_the_first_word(turn: Turn, played: Round, deck: int, lightning: int | None) -> Turn:
    fresh = replace(
        played,
        board=tuple(Tile(tile.letter, tile.bonus) for tile in played.board),
        calls=tuple(replace(call, status="waiting", points=0, cards=0, flipped=0) for call in played.calls),
        busts=(),
        lightning=None,
        recycled=(),
        swept=(),
    )
    play = Play(0, deck, (Seat(),) * len(turn.play.seats), "scoring", fresh, lightning=lightning)
    return Turn(replace(turn.game, play=play), turn.actor, turn.world)


def _flipped_nothing(played: Round, seat: int) -> bool:
    """Whether this seat's bust keeps its word off the tiles, however the others are scored."""
    earlier = played.bust_of(seat)
    call = played.call_of(seat)
    assert earlier is not None
    if earlier.cause == "unmakeable":
        return call is not None and spell(call.word, played.board) is None
    return earlier.cause != "challenge" and not earlier.after_scoring


def _take_word(trial: Turn, played: Round, call: Call) -> None:
    verdict = played.verdict_on(call)
    if spell(call.word, played.board) is None:
        bust(trial, call.seat, "unmakeable")
    elif verdict is None:
        score_word(trial, call)
    elif played.is_valid(verdict):
        was_spared = verdict.challenger_was_bust and verdict.ruling in played.kept_rulings
        if not was_spared:
            _lose_challenge(trial, played, verdict.challenger, against=call.seat)
        score_word(trial, call)
    else:
        _lose_challenge(trial, played, call.seat, against=verdict.challenger)


def _lose_challenge(trial: Turn, played: Round, seat: int, against: int) -> None:
    """Nobody busts twice, so a penalty stays the cause: it must outlast any later reversal."""
    earlier = played.bust_of(seat)
    if earlier and earlier.cause == "penalty":
        bust(trial, seat, "penalty")
    else:
        bust(trial, seat, "challenge", against=against)
