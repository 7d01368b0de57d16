"""A tournament's entrants in order of rating."""

from msgspec import Struct

from results.ratings.rules import NEWCOMER
from results.ratings.selectors.skills import skills_of_entrants
from tournaments.rules.attendance import entrants_who_played
from tournaments.selectors.loading import LoadedTournament


class Seed(Struct):
    """`rating` is today's, or else their starting rating, or null. `seed` is null for someone who is not seeded."""

    entrant: str
    name: str
    display_name: str
    division: str | None
    rating: int | None
    provisional: bool
    seed: int | None


def by_rating(tournament: LoadedTournament) -> list[Seed]:
    """Those who are in or have played, best first. No rating counts as 1500, and equals go by order of entry."""
    state = tournament.state
    played = entrants_who_played(state)
    listed = [entrant for entrant in state.entries if state.is_active(entrant) or entrant in played]
    skills = skills_of_entrants(tournament.club, listed)
    seeds = {entrant: number for number, entrant in enumerate(state.seeding, 1)}
    return [
        Seed(
            entrant=entrant,
            name=tournament.players[entrant].name,
            display_name=tournament.name(entrant),
            division=state.entrants[entrant].division,
            rating=skills[entrant].rating if entrant in skills else None,
            provisional=skills.get(entrant, NEWCOMER).provisional,
            seed=seeds.get(entrant),
        )
        for entrant in sorted(listed, key=lambda entrant: -skills.get(entrant, NEWCOMER).mean)
    ]
