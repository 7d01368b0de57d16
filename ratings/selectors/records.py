"""A player's record: tournaments, opponents, words and challenges. Every finished game counts, rated or not."""

from collections import Counter, defaultdict

from msgspec import Struct

from clubs.models import Player
from clubs.players.selectors import Merges, namings
from clubs.spelling import sort_key
from eventlog.facts import stamp
from ratings.models import FinalRank, Placing, Result
from ratings.rules.feats import BEST_WORDS
from tournaments.models import TournamentRow


class TournamentPlace(Struct):
    """`rank` is among the `field` of those who were ranked with them. Both are null until the tournament closes."""

    tournament: str
    name: str
    created_at: str
    public: bool
    closed: bool
    games: int
    division: str | None
    rank: int | None
    field: int | None


class Rivalry(Struct):
    """How often the player was placed `ahead` of this opponent, `level` and `behind`."""

    player: str
    name: str
    display_name: str
    ahead: int
    level: int
    behind: int


class BestWord(Struct):
    word: str
    points: int
    game: str


class PlayerRecord(Struct):
    """`wins` counts first places, shared ones too. A challenge is won by whichever side was right."""

    wins: int
    best_total: int | None
    challenges_won: int
    challenges_lost: int
    tournaments: list[TournamentPlace]
    opponents: list[Rivalry]
    best_words: list[BestWord]


def record_of(player: Player) -> PlayerRecord:
    own = list(Placing.objects.filter(player=player.pk).order_by("number"))
    return PlayerRecord(
        wins=sum(placing.place == 1 for placing in own),
        best_total=max((placing.total for placing in own), default=None),
        challenges_won=sum(placing.challenges_won for placing in own),
        challenges_lost=sum(placing.challenges_lost for placing in own),
        tournaments=_tournaments(player),
        opponents=_rivalries(player, own),
        best_words=_best_words(own),
    )


def _tournaments(player: Player) -> list[TournamentPlace]:
    """Newest first."""
    games = Counter(Result.objects.filter(placings__player=player.pk).values_list("tournament", flat=True))
    ranks = FinalRank.objects.filter(entrant__in=Merges(player.club_id).ids_of(player.pk))
    best_rank = {rank.tournament: rank for rank in ranks.order_by("-rank")}
    places = []
    for row in TournamentRow.objects.filter(pk__in=games).order_by("-created_at"):
        rank = best_rank.get(row.pk)
        place = TournamentPlace(
            tournament=row.pk,
            name=row.name,
            created_at=stamp(row.created_at),
            public=row.public,
            closed=row.closed,
            games=games[row.pk],
            division=rank.division if rank and rank.division else None,
            rank=rank.rank if rank else None,
            field=rank.field if rank else None,
        )
        places.append(place)
    return places


def _rivalries(player: Player, own: list[Placing]) -> list[Rivalry]:
    """Those met most come first."""
    own_place = {placing.number: placing.place for placing in own}
    games = Placing.objects.filter(player=player.pk).values("result")
    others = Placing.objects.filter(result__in=games).exclude(player=player.pk)
    gaps = defaultdict(list)
    for number, opponent, place in others.values_list("number", "player", "place"):
        if number in own_place:  # a game may have finished since `own` was read
            gaps[opponent].append(place - own_place[number])
    names = namings(gaps)
    return [
        Rivalry(
            player=opponent,
            name=names[opponent].name,
            display_name=names[opponent].display_name,
            ahead=sum(gap > 0 for gap in gaps[opponent]),
            level=gaps[opponent].count(0),
            behind=sum(gap < 0 for gap in gaps[opponent]),
        )
        for opponent in sorted(gaps, key=lambda each: (-len(gaps[each]), sort_key(names[each].display_name)))
    ]


def _best_words(own: list[Placing]) -> list[BestWord]:
    """Each word once, from the first game in which it scored its most."""
    scored = [BestWord(word, points, placing.result_id) for placing in own for word, points in placing.best_words]
    best: dict[str, BestWord] = {}
    for each in sorted(scored, key=lambda each: -each.points):
        best.setdefault(each.word, each)
    return list(best.values())[:BEST_WORDS]
