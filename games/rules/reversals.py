"""What the other ruling on a case would have given its parties. Everyone else keeps what they scored."""

from collections.abc import Iterable

from msgspec.structs import replace

from games.rules.equipment import Settings
from games.rules.events import ScoreAdjusted
from games.rules.places import result_of
from games.rules.rulebook import IN_ROUND
from games.rules.scoring import points_for
from games.rules.state import Call, Game, Round, Verdict
from games.rules.tiles import Tile, flipped, spell


def points_if_reversed(game: Game, case: int) -> tuple[int, ...] | None:
    """The change for each seat. None where there is no one other ruling: an appeal, or a tie of three."""
    for played in game.play.rounds:
        due = _points_due(played, case, game.setup.settings)
        if due is not None:
            scored = {call.seat: call.points for call in played.calls}
            return tuple(due[seat] - scored.get(seat, 0) if seat in due else 0 for seat in game.numbers)
    return None


def as_if_reversed(game: Game, case: int) -> Game | None:
    """The game with those changes, to be looked at and never stored. None while the case's round is in play."""
    changes = points_if_reversed(game, case)
    if changes is None or (game.play.phase in IN_ROUND and game.play.round.heard(case)):
        return None
    adjustments = tuple(ScoreAdjusted(seat, change, "") for seat, change in enumerate(changes, 1))
    game = replace(game, adjustments=game.adjustments + adjustments)
    return replace(game, announced=result_of(game))


def _points_due(played: Round, case: int, settings: Settings) -> dict[int, int] | None:
    for verdict in played.verdicts:
        if verdict.case == case:
            return _with_other_verdict(played, verdict, settings)
    tied = [call for call in played.calls if call.tie == case]
    if len(tied) != 2 or played.redrawn:
        return None
    swapped = {tied[0]: tied[1], tied[1]: tied[0]}
    calls = [swapped.get(call, call) for call in played.calls]
    points = _score_again(played, filter(_was_spelled, calls), settings)
    return {call.seat: points.get(call.seat, 0) if call.status == "scored" else 0 for call in tied}


def _with_other_verdict(played: Round, verdict: Verdict, settings: Settings) -> dict[int, int]:
    winner, loser = (verdict.challenger, verdict.seat) if verdict.valid else (verdict.seat, verdict.challenger)
    bust = played.bust_of(winner)
    if bust is None or bust.against != loser:  # they were bust for something else
        return {loser: 0}
    later = played.callers[played.callers.index(verdict.seat) :]
    calls = [
        call
        for call in played.calls
        if call.seat == winner or (_was_spelled(call) and not (call.seat == loser and loser in later))
    ]
    return {loser: 0, winner: _score_again(played, calls, settings).get(winner, 0)}


def _was_spelled(call: Call) -> bool:
    return call.status == "scored" or call.flipped > 0


def _score_again(played: Round, calls: Iterable[Call], settings: Settings) -> dict[int, int]:
    board = tuple(Tile(tile.letter, tile.bonus) for tile in played.board)
    points = {}
    for call in calls:
        if spelling := spell(call.word, board):
            points[call.seat] = points_for(call.word, spelling.ivory, settings)
            board = flipped(board, spelling.positions)
    return points
