"""A player's card: where they sit now, and how each round went."""

from dataclasses import dataclass

from tournaments.selectors.loading import Loaded
from tournaments.selectors.naming import Names, ShownEntrant
from tournaments.selectors.records import RoundPlayed, rounds_played
from tournaments.selectors.rounds import ShownSeat


@dataclass(frozen=True)
class CardLine:
    played: RoundPlayed
    own: ShownSeat
    opponents: list[ShownSeat]


@dataclass(frozen=True)
class PlayerCard:
    """`now` is the line of the round under way, if they have one in it."""

    entrant: ShownEntrant
    lines: list[CardLine]
    now: CardLine | None


def player_card(tournament: Loaded, names: Names, entrant: str) -> PlayerCard:
    state = tournament.state
    lines = []
    for played in rounds_played(tournament, entrant):
        scores = {each.entrant: each for each in played.scores or ()}
        seats = [ShownSeat(each, scores.get(each.id), None) for each in names.of([entrant, *played.opponents])]
        lines.append(CardLine(played, own=seats[0], opponents=seats[1:]))
    under_way = None if state.closed else len(state.released)
    now = next((line for line in lines if line.played.round == under_way), None)
    return PlayerCard(names.entrants[entrant], lines, now)
