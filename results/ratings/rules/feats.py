"""What a player's page remembers of a game, beside its result. Play that was rewound does not count."""

from collections.abc import Callable
from typing import NamedTuple

from games.rules import Game
from games.rules.history import log_of
from games.rules.reversals import ruling_to_turn
from games.rules.state import Call, Round, Verdict

BEST_WORDS = 10


class Feats(NamedTuple):
    best_words: tuple[tuple[str, int], ...] = ()
    challenges_won: int = 0
    challenges_lost: int = 0


def feats_of(game: Game, is_listed: Callable[[str], bool]) -> dict[str, Feats]:
    """By player. A challenge is won by whichever side was right, the challenger or the caller.

    A best word has scored, and is valid: by the last ruling on it, or with none by the game's word list.
    """
    reversed_by_points = _reversed_by_points(game)

    def is_valid(played: Round, verdict: Verdict) -> bool:
        return played.is_valid(verdict) != (verdict.ruling in reversed_by_points)

    def is_word(played: Round, call: Call) -> bool:
        verdict = played.verdict_on(call)
        return is_valid(played, verdict) if verdict else is_listed(call.word)

    scored = []
    winners = []
    losers = []
    for played in game.play.rounds:
        scored += [call for call in played.calls if call.status == "scored" and is_word(played, call)]
        for verdict in played.verdicts:
            valid = is_valid(played, verdict)
            winners.append(verdict.seat if valid else verdict.challenger)
            losers.append(verdict.challenger if valid else verdict.seat)
    scored.sort(key=lambda call: -call.points)
    return {
        player: Feats(
            best_words=tuple((call.word, call.points) for call in scored if call.seat == seat)[:BEST_WORDS],
            challenges_won=winners.count(seat),
            challenges_lost=losers.count(seat),
        )
        for seat, player in enumerate(game.setup.players, 1)
    }


def _reversed_by_points(game: Game) -> set[int | None]:
    """The rulings that a protest turned with a change of points alone, so that their rounds read as first scored."""
    return {ruling_to_turn(game, log_of(game)[each.ruling - 1]) for each in game.reversals if not each.turns}
