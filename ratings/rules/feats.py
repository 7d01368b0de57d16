"""What a player's page remembers of a game, beside its result. Play that was rewound does not count."""

from typing import NamedTuple

from games.rules import Game
from games.rules.events import CaseSettled
from games.rules.history import steps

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
    for challenge in _settled_challenges(game):
        challenger, caller = challenge.seats
        winners.append(caller if challenge.choice == "valid" else challenger)
        losers.append(challenger if challenge.choice == "valid" else caller)
    return {
        player: Feats(
            best_words=tuple((call.word, call.points) for call in scored if call.seat == seat)[:BEST_WORDS],
            challenges_won=winners.count(seat),
            challenges_lost=losers.count(seat),
        )
        for seat, player in enumerate(game.setup.players, 1)
    }


def _settled_challenges(game: Game) -> list[CaseSettled]:
    events = (entry.event for step in steps(game) for entry in step.entries)
    return [
        event
        for event in events
        if isinstance(event, CaseSettled) and event.kind == "challenge" and event.choice in ("valid", "invalid")
    ]
