"""A fix to the typing of one round: reading it from a command, checking it, and making it."""

from collections import Counter

from msgspec.structs import replace

from eventlog.refusals import BadValue, NotNow
from games.rules.commands import Correct
from games.rules.ending import end_if_due, full_draw
from games.rules.equipment import TileSet
from games.rules.events import CorrectedWord, Fix, GameContinued
from games.rules.rescoring import unreached
from games.rules.restatements import restate, with_words
from games.rules.state import Play, Round
from games.rules.tiles import LIGHTNING, Board, Tile, board_of, pick, read_tiles, read_word, write_tiles
from games.rules.turn import Turn


def round_of(play: Play, number: int | None) -> Round:
    """Without a number, the latest."""
    if not play.rounds:
        raise NotNow("nothing_to_correct", "No round has been played yet.")
    for played in reversed(play.rounds):
        if number in (None, played.number):
            return played
    raise BadValue("bad_round", f"There is no round {number}. This game has had {len(play.rounds)}.")


def read_fix(turn: Turn, command: Correct) -> Fix:
    """Only what differs from the round as it stands."""
    played = round_of(turn.play, command.of_round)
    typed = [(each.seat, each.word) for each in command.words or ()]
    if command.word is not None:
        typed.append((turn.seat(command.seat), command.word))
    if len(dict(typed)) < len(typed):
        raise BadValue("bad_word", "A fix gives each seat at most one word.")
    words = [_read_word(turn, played, seat, word) for seat, word in sorted(typed)]
    fix = Fix(played.number, tuple(each for each in words if each.word != each.was))
    if command.tiles is not None and (tiles := _read_tiles(played, command.tiles)) != write_tiles(played.board):
        fix = replace(fix, tiles=tiles, tiles_were=write_tiles(played.board))
    if command.order is not None and command.order != played.callers:
        if sorted(command.order) != sorted(played.callers):
            raise BadValue("bad_order", "The order names every seat that has called, once each.")
        fix = replace(fix, order=command.order)
    return fix


def _read_word(turn: Turn, played: Round, seat: int, typed: str) -> CorrectedWord:
    call = played.call_of(turn.seat(seat))
    if call is None:
        raise NotNow("not_called", f"{turn.name(seat)} called no word in round {played.number}.")
    return CorrectedWord(seat, read_word(typed), call.word)


def _read_tiles(played: Round, typed: str) -> str:
    board = read_tiles(typed)
    if len(board) != len(played.board):
        raise BadValue(
            "wrong_tile_count",
            f"Round {played.number} had {len(played.board)} tiles, lightning included, but that is {len(board)}.",
        )
    return write_tiles(board)


def changes_nothing(fix: Fix) -> bool:
    return fix == Fix(fix.round)


def fitted(fix: Fix, played: Round) -> Fix:
    """The parts of an earlier fix whose slips are still in the round."""
    called = {call.seat: call.word for call in played.calls}
    words = tuple(each for each in fix.words if called.get(each.seat) == each.was)
    order = tuple(seat for seat in fix.order or () if seat in called)
    fix = replace(fix, words=words, order=order if played.in_order(order) != played else None)
    return fix if fix.tiles_were == write_tiles(played.board) else replace(fix, tiles=None, tiles_were=None)


def with_fix(played: Round, fix: Fix) -> Round:
    """It is still to be scored again."""
    played = with_words(played, {each.seat: each.word for each in fix.words})
    played = replace(played, board=board_of(fix.tiles)) if fix.tiles else played
    return played.in_order(fix.order or ())


def check_fix(turn: Turn, fix: Fix) -> None:
    played = round_of(turn.play, fix.round)
    fixed = with_fix(played, fix)
    if played.number == turn.play.round.number and not changes_nothing(fix):
        _check_holds(turn, fix)
    if fix.order and turn.play.is_in_play(played) and any(bust.after_scoring for bust in played.busts):
        raise NotNow("round_in_play", "A player has bust after scoring. Finish the round, and then fix its order.")
    for each in fix.words:
        _check_free(turn, fixed, each)
    if fix.tiles and LIGHTNING in fix.tiles and Tile(LIGHTNING) not in played.board:
        _check_lightning(turn, played)
    for seat in _spelled(turn.play, played):
        word = next(call.word for call in fixed.calls if call.seat == seat)
        if lacking := _lacking(word, fixed.board):
            detail = f"The tiles could not have made {word}: it is short of {', '.join(lacking)}. Change the tiles too."
            raise NotNow("correction_conflicts", detail)


def _check_holds(turn: Turn, fix: Fix) -> None:
    """An open case is heard on what its parties saw."""
    for case in turn.play.holds:
        changes_the_word = case.kind == "challenge" and any(each.seat == case.seats[1] for each in fix.words)
        if case.kind == "appeal" or changes_the_word or (fix.order and case.kind != "backlog"):
            raise NotNow("game_held", f"The open {case.kind} must be decided or undone before that can be fixed.")


def _check_free(turn: Turn, fixed: Round, corrected: CorrectedWord) -> None:
    """Tied players may have said the same word."""
    own = fixed.call_of(corrected.seat)
    assert own is not None
    for call in fixed.calls:
        if call.word == own.word and call.seat != own.seat and not (own.tie and call.tie == own.tie):
            raise BadValue("word_taken", f"{turn.name(call.seat)} called {own.word} in that round.")
    if (own.seat, own.word) in fixed.disqualified:
        raise BadValue("word_disqualified", f"{turn.name(own.seat)} called {own.word} early, so it did not count.")


def _check_lightning(turn: Turn, played: Round) -> None:
    if LIGHTNING not in turn.game.setup.tile_set.tiles:
        raise BadValue("lightning_gone", "This game's tile set has no lightning tile.")
    for earlier in turn.play.rounds[: played.number - 1]:
        if earlier.lightning:
            raise BadValue("lightning_gone", f"The lightning tile was taken in round {earlier.number}.")


def _spelled(play: Play, played: Round) -> list[int]:
    """The seats whose words were seen on the real tiles: those that were scored or challenged."""
    challenged = [case.seats[1] for case in play.holds if case.kind == "challenge" and unreached(play, played)]
    scored = [call.seat for call in played.calls if call.status == "scored" or played.verdict_on(call)]
    return scored + challenged + [bust.seat for bust in played.busts if bust.after_scoring]


def _lacking(word: str, board: Board) -> list[str]:
    return [letter for letter, at in zip(word, pick(word, board), strict=True) if at is None]


def tiles_to_go_with(played: Round, fix: Fix, tile_set: TileSet) -> str:
    """A slip in a word is often a slip in a tile too, since a table keys each tile by spelling with it.

    So each letter that a new word lacks takes the place of a tile that only the old word needed.
    """
    board = list(played.board)
    words = [call.word for call in with_fix(played, fix).calls]
    for each in fix.words:
        dropped = list((Counter(each.was) - Counter(each.word)).elements())
        for letter in _lacking(each.word, tuple(board)):
            letters = [tile.letter for tile in board]
            spare = [old for old in dropped if all(word.count(old) < letters.count(old) for word in words)]
            if spare:
                dropped.remove(spare[0])
                like = (tile for tile in board_of(tile_set.tiles) if tile.letter == letter)
                board[letters.index(spare[0])] = next(like, Tile(letter))
    return write_tiles(tuple(board))


def make_fix(turn: Turn, fix: Fix, correction: int, valid: bool | None = None) -> None:
    """`correction` is the `seq` of its event, and `valid` the verdict on a fixed word that had been ruled on."""
    fixed = with_fix(round_of(turn.play, fix.round), fix)
    turned = set(fixed.reversed_rulings)
    for verdict in fixed.verdicts:
        if valid is not None and verdict.ruling < correction and any(each.seat == verdict.seat for each in fix.words):
            turned = turned - {verdict.ruling} if valid == verdict.valid else turned | {verdict.ruling}
    fixed = replace(fixed, corrections=(*fixed.corrections, correction), reversed_rulings=tuple(sorted(turned)))
    restate(turn, fixed, correction, mistyped=True)
    cards_are_unseen = turn.play.phase == "revealing" and all(seat.values is None for seat in turn.play.seats)
    if cards_are_unseen and ended_too_soon(turn.play):
        turn.emit(GameContinued())
        end_if_due(turn)


def ended_too_soon(play: Play) -> bool:
    return play.ended == "pouch" and len(play.active) > 1 and play.pouch >= full_draw(play)
