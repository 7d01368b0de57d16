"""What a player's page remembers of a game, beside its result. Play that was rewound does not count."""

from typing import NamedTuple

from games.rules import Game

BEST_WORDS = 10


class Feats(NamedTuple):
    best_words: tuple[tuple[str, int], ...] = ()
    challenges_won: int = 0
    challenges_lost: int = 0


def feats_of(game: Game) -> dict[str, Feats]:
    """By player. A challenge is won by whichever side was right, the challenger or the caller."""
    scored = [call for played in game.play.rounds for call in played.calls if call.status == "scored"]
    scored.sort(key=lambda call: -call.points)
    winners, losers = [], []
    for played in game.play.rounds:
        for verdict in played.verdicts:
            valid = played.is_valid(verdict)
            winners.append(verdict.seat if valid else verdict.challenger)
            losers.append(verdict.challenger if valid else verdict.seat)
    return {
        player: Feats(
            best_words=tuple((call.word, call.points) for call in scored if call.seat == seat)[:BEST_WORDS],
            challenges_won=winners.count(seat),
            challenges_lost=losers.count(seat),
        )
        for seat, player in enumerate(game.setup.players, 1)
    }
