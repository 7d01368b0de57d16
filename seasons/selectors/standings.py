"""A season's table, with names."""

from functools import lru_cache

from django.http import StreamingHttpResponse
from msgspec import Struct
from msgspec.structs import replace

from clubs.models import Player
from clubs.players.selectors import Merges
from clubs.spelling import sort_key
from privacy.names import PublicName, public_names
from seasons.models import Season
from seasons.rules.finishes import finishes_of
from seasons.rules.points import Finish
from seasons.rules.table import season_table
from seasons.selectors.loading import oldest_first
from seasons.sentences import tie_in_words
from tournaments.models import TournamentRow
from tournaments.selectors.loading import folds
from web.spreadsheets import csv_response


class SeasonResult(Struct):
    """One that is not `counted` is outside the player's best. It is `provisional` until its tournament is closed."""

    tournament: str
    place: int
    points: float
    counted: bool
    provisional: bool


class SeasonStanding(Struct):
    """`tie` says in words how a row is parted from others with the same points, and is empty if there are none."""

    rank: int
    shared: bool
    player: str
    name: str
    display_name: str
    group: str
    points: float
    played: int
    results: list[SeasonResult]
    tie: str


class Standings(Struct):
    tournaments: list[TournamentRow]
    rows: list[SeasonStanding]

    def grid(self) -> list[tuple[SeasonStanding, list[SeasonResult | None]]]:
        """Each row with a cell for each tournament."""
        return [(row, self._cells(row)) for row in self.rows]

    def _cells(self, row: SeasonStanding) -> list[SeasonResult | None]:
        results = {result.tournament: result for result in row.results}
        return [results.get(tournament.pk) for tournament in self.tournaments]


@lru_cache(maxsize=1000)
def _finishes(tournament: str, head: str) -> list[Finish]:
    """`fold_many` keeps no fold, so a long season does not push out those of the tournaments being played."""
    return finishes_of(folds.fold_many({tournament: head})[tournament])


def _names(club: int, players: list[str], for_the_public: bool) -> dict[str, PublicName]:
    if for_the_public:
        return public_names(club, players)
    rows = Player.objects.filter(pk__in=players)
    return {row.pk: PublicName(row.name, row.display_name, row.group, shows_group=True) for row in rows}


def standings_of(season: Season, for_the_public: bool = False) -> Standings:
    tournaments = oldest_first(season.club_id, season.tournaments)
    merges = Merges(season.club_id)
    finishes = {
        row.pk: [replace(finish, player=merges.current_id(finish.player)) for finish in _finishes(row.pk, row.head)]
        for row in tournaments
    }
    table = season_table(finishes, season.terms)
    players = _names(season.club_id, [row.player for row in table], for_the_public)
    names = {player: shown.display_name for player, shown in players.items()}
    running = {row.pk for row in tournaments if not row.closed}
    rows = [
        SeasonStanding(
            rank=row.rank,
            shared=row.shared,
            player=row.player,
            name=players[row.player].name,
            display_name=names[row.player],
            group=players[row.player].group,
            points=float(row.points),
            played=len(row.results),
            results=[
                SeasonResult(each.tournament, each.place, float(each.points), each.counted, each.tournament in running)
                for each in row.results
            ],
            tie=tie_in_words(row, names),
        )
        for row in table
    ]
    return Standings(tournaments, sorted(rows, key=lambda row: (row.rank, sort_key(row.display_name))))


def standings_csv(standings: Standings) -> StreamingHttpResponse:
    """A column of points for each tournament. `dropped` adds up those that do not count."""
    heading = ["rank", "name", "group", "points", "played", "dropped", "tie"]
    heading += [f"{number}. {row.name}" for number, row in enumerate(standings.tournaments, 1)]
    lines = []
    for row, cells in standings.grid():
        dropped = sum(result.points for result in row.results if not result.counted)
        line = [row.rank, row.display_name, row.group, round(row.points, 2), row.played, round(dropped, 2), row.tie]
        lines.append(line + [round(cell.points, 2) if cell else "" for cell in cells])
    return csv_response("season.csv", heading, lines)
