"""The club's records, from every game that was played and stands."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, Literal, NamedTuple

from django.db.models import IntegerField, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from msgspec import Struct

from clubs.players.selectors import namings
from results.ratings.models import Placing
from results.ratings.rules.skill import PROVISIONAL_ABOVE
from tournaments.models import TournamentRow

RecordKind = Literal["best_word", "highest_game", "widest_win", "highest_loss", "highest_rating"]
PLACES_KEPT = 3
MOST_HOLDERS = 10  # a tie can be wider than the places that are kept
TABLE_SIZES = (2, 3, 4)


class Holder(Struct):
    """Equal values share a `rank`, and the earlier comes first. `game` is voided if the result is `on_paper`.

    `played_on` is the date that was typed for a casual game from paper.
    """

    rank: int
    value: int
    word: str | None
    player: str
    name: str
    display_name: str
    game: str
    on_paper: bool
    played_at: datetime
    played_on: date | None
    tournament: str | None
    tournament_name: str | None


class ClubRecord(Struct):
    """`table_size` is set where games of different sizes do not compare. `more` counts those level with the last."""

    kind: RecordKind
    title: str
    table_size: int | None
    holders: list[Holder]
    more: int


class _Feat(NamedTuple):
    value: int
    turn: int  # its result's, which orders the club's games
    number: int
    placing: int


def club_records(club: int, tournaments_only: bool = False) -> list[ClubRecord]:
    """Those that someone holds."""
    placings = Placing.objects.played().filter(result__club=club)
    if tournaments_only:
        placings = placings.exclude(result__tournament="")
    standing = placings.filter(disqualified=False)
    words = standing.annotate(value=Cast(KT("best_words__0__1"), IntegerField()))
    records = [_record("best_word", "Best word", None, _feats(words))]
    highest, widest, lost = _of_games(placings)
    for size in TABLE_SIZES:
        records.append(_record("highest_game", f"Highest game of {size} players", size, highest[size]))
    records.append(_record("widest_win", "Widest win", None, widest))
    records.append(_record("highest_loss", "Highest total that did not win", None, lost))
    records.append(_record("highest_rating", "Highest rating", None, _peak_ratings(standing)))
    return [record for record in records if record.holders]


def _feats(placings: QuerySet[Any]) -> list[_Feat]:
    return [_Feat(*row) for row in placings.filter(value__isnull=False).values_list("value", "turn", "number", "pk")]


def _of_games(placings: QuerySet[Placing]) -> tuple[dict[int, list[_Feat]], list[_Feat], list[_Feat]]:
    """Totals by the size of the table, winning margins, and the totals of those who did not win.

    Someone who was disqualified holds none, but still counts as an opponent.
    """
    tables = defaultdict(list)
    for turn, number, place, total, placing in placings.values_list("turn", "number", "place", "total", "pk"):
        tables[number].append((place, _Feat(total, turn, number, placing)))
    barred = set(placings.filter(disqualified=True).values_list("pk", flat=True))
    highest: dict[int, list[_Feat]] = defaultdict(list)
    widest = []
    lost = []
    for table in tables.values():
        standing = [(place, feat) for place, feat in table if feat.placing not in barred]
        highest[len(table)] += [feat for _, feat in standing]
        lost += [feat for place, feat in standing if place > 1]
        (_, first), (_, second), *_ = sorted(table)
        if first.value > second.value and first.placing not in barred:
            widest.append(first._replace(value=first.value - second.value))
    return highest, widest, lost


def _peak_ratings(placings: QuerySet[Placing]) -> list[_Feat]:
    """Each player's highest, once it is no longer provisional."""
    settled = placings.filter(uncertainty__lte=PROVISIONAL_ABOVE).order_by("-mean", "turn", "number")
    peaks: dict[str, _Feat] = {}
    for player, mean, turn, number, placing in settled.values_list("player", "mean", "turn", "number", "pk"):
        if player not in peaks and mean is not None:
            peaks[player] = _Feat(round(mean), turn, number, placing)
    return list(peaks.values())


def _record(kind: RecordKind, title: str, table_size: int | None, feats: Iterable[_Feat]) -> ClubRecord:
    best_first = sorted(feats, key=lambda feat: (-feat.value, feat.turn, feat.number, feat.placing))
    least = min((feat.value for feat in best_first[:PLACES_KEPT]), default=0)
    good_enough = [feat for feat in best_first if feat.value >= least and feat.value > 0]
    shown = good_enough[:MOST_HOLDERS]
    return ClubRecord(kind, title, table_size, _holders(kind, shown), more=len(good_enough) - len(shown))


def _holders(kind: RecordKind, feats: list[_Feat]) -> list[Holder]:
    placings = Placing.objects.select_related("result").in_bulk(feat.placing for feat in feats)
    names = namings(placing.player for placing in placings.values())
    tournaments = TournamentRow.objects.filter(pk__in=[placing.result.tournament for placing in placings.values()])
    titles = dict(tournaments.values_list("pk", "name"))
    values = [feat.value for feat in feats]
    return [
        Holder(
            rank=values.index(feat.value) + 1,
            value=feat.value,
            word=placing.best_words[0][0] if kind == "best_word" else None,
            player=placing.player,
            name=names[placing.player].name,
            display_name=names[placing.player].display_name,
            game=placing.result_id,
            on_paper=placing.result.on_paper,
            played_at=placing.result.played_at,
            played_on=placing.result.played_on,
            tournament=placing.result.tournament or None,
            tournament_name=titles.get(placing.result.tournament),
        )
        for feat in feats
        if (placing := placings.get(feat.placing))  # a result may have been corrected since it was read
    ]
