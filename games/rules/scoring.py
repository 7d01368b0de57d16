"""Scoring the open word: points, flips, bonus cards and lightning; then recycling and sweeping."""

from typing import NamedTuple

from msgspec.structs import replace

from eventlog.facts import Entry
from games.rules.commands import Score
from games.rules.ending import end_if_due
from games.rules.equipment import Settings
from games.rules.events import CardsDrawn, LightningTaken, TilesFlipped, TilesRecycled, TilesSwept, WordScored
from games.rules.history import fold
from games.rules.rulebook import (
    KEEPER,
    SCORING,
    open_seat,
    rule,
)
from games.rules.state import Call, Play
from games.rules.tiles import IVORY_POINTS, LIGHTNING, ORANGE_POINTS, Spelling, Tile, flipped, must_spell
from games.rules.turn import Turn


class Earning(NamedTuple):
    points: int
    working: str


def earnings(word: str, ivory: int, settings: Settings) -> list[Earning]:
    """What a word earns, part by part. Whatever shows or gives a word's points gets them from here."""
    orange = len(word) - ivory
    parts = [
        Earning(ivory * IVORY_POINTS, f"{ivory} ivory × {IVORY_POINTS}"),
        Earning(orange * ORANGE_POINTS, f"{orange} orange × {ORANGE_POINTS}"),
    ]
    return [part for part in parts if part.points]


def points_for(word: str, ivory: int, settings: Settings) -> int:
    return sum([part.points for part in earnings(word, ivory, settings)])


def working_for(word: str, ivory: int, settings: Settings) -> str:
    """Such as "1 ivory × 10 + 4 orange × 5"."""
    return " + ".join([part.working for part in earnings(word, ivory, settings)])


@rule(Score, begins_with=[WordScored], table=KEEPER, phases=SCORING, seats=open_seat)
def score(turn: Turn, command: Score) -> None:
    score_word(turn, turn.open_call(turn.player(command.seat)))


def spelling_of(turn: Turn, call: Call) -> Spelling:
    advice = "Amend the word or the tiles, or record help or a bust."
    return must_spell(call.word, turn.play.round.board, advice)


def score_word(turn: Turn, call: Call) -> None:
    spelling = spelling_of(turn, call)
    board = turn.play.round.board
    turn.emit(WordScored(call.seat, call.word, points_for(call.word, spelling.ivory, turn.game.setup.settings)))
    if ivory := tuple(at for at in spelling.positions if board[at].side == "ivory"):
        turn.emit(TilesFlipped(call.seat, ivory))
    if cards := min(spelling.cards, turn.play.deck):
        turn.emit(CardsDrawn(call.seat, cards))
    if Tile(LIGHTNING) in board and not turn.play.lightning:
        turn.emit(LightningTaken(call.seat))
    clean_up_if_done(turn)


def clean_up_if_done(turn: Turn) -> None:
    """After the last word, ivory tiles go back into the pouch and orange ones leave the game."""
    if turn.play.phase != "scoring" or turn.play.open_call:
        return
    played = turn.play.round
    on_table = {at: tile for at, tile in enumerate(played.board) if not (tile.letter == LIGHTNING and played.lightning)}
    turn.emit(TilesRecycled(tuple(at for at, tile in on_table.items() if tile.side == "ivory")))
    turn.emit(TilesSwept(tuple(at for at, tile in on_table.items() if tile.side == "orange")))
    end_if_due(turn)


@fold(WordScored)
def _scored(play: Play, event: WordScored, entry: Entry) -> Play:
    play = play.with_call(event.seat, status="scored", points=event.points)
    return play.with_seat(event.seat, points=play.seats[event.seat - 1].points + event.points)


@fold(TilesFlipped)
def _flipped(play: Play, event: TilesFlipped, entry: Entry) -> Play:
    play = play.with_round(board=flipped(play.round.board, event.positions))
    return play.with_call(event.seat, flipped=len(event.positions))


@fold(CardsDrawn)
def _cards_drawn(play: Play, event: CardsDrawn, entry: Entry) -> Play:
    play = play.with_seat(event.seat, cards=play.seats[event.seat - 1].cards + event.count)
    return replace(play.with_call(event.seat, cards=event.count), deck=play.deck - event.count)


@fold(LightningTaken)
def _lightning_taken(play: Play, event: LightningTaken, entry: Entry) -> Play:
    return replace(play.with_round(lightning=event.seat), lightning=event.seat)


@fold(TilesRecycled)
def _recycled(play: Play, event: TilesRecycled, entry: Entry) -> Play:
    if play.round.board:  # a redraw has already cleared it
        play = play.with_round(recycled=event.positions)
    return replace(play, pouch=play.pouch + len(event.positions))


@fold(TilesSwept)
def _swept(play: Play, event: TilesSwept, entry: Entry) -> Play:
    return replace(play.with_round(swept=event.positions), phase="drawing")
