"""The club's open cases, oldest first, and who has claimed which."""

from dataclasses import dataclass

from clubs.models import Person
from clubs.names import player_names
from clubs.sentences import listing
from games.models import CaseRow
from referee.models import Claim


@dataclass(frozen=True)
class Waiting:
    case: CaseRow
    summary: str
    claimed_by: Person | None

    @property
    def key(self) -> str:
        return f"{self.case.game_id}.{self.case.number}"


def _summary(case: CaseRow, names: list[str]) -> str:
    match case.kind:
        case "challenge":
            return f"{names[0]} challenges {case.word}, called by {names[1]}"
        case "tie":
            return f"{listing(names)} called together"
        case "appeal":
            return f"{names[0]} appeals against a bust"
        case "protest":
            return f"{names[0]} protests" if names else "A protest by staff"
    return f"{names[0] if names else 'The scorekeeper'} calls the referee"


def queue_of(club: int) -> list[Waiting]:
    cases = list(CaseRow.objects.filter(club=club).select_related("game").order_by("opened_at", "number"))
    names = player_names(player for case in cases for player in case.game.players)
    claims = Claim.objects.filter(game__in={case.game_id for case in cases}).select_related("person")
    claimants = {(claim.game, claim.case): claim.person for claim in claims}
    return [
        Waiting(
            case,
            _summary(case, [names[case.game.players[seat - 1]] for seat in case.seats]),
            claimants.get((case.game_id, case.number)),
        )
        for case in cases
    ]


def next_for(person: Person, queue: list[Waiting]) -> Waiting | None:
    """The oldest of their own claims; else the oldest that nobody has claimed; else the oldest."""
    return min(queue, key=lambda each: (each.claimed_by != person, each.claimed_by is not None), default=None)
