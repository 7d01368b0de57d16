"""The club's games at a glance."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from eventlog import store
from games.models import CaseRow, GameRow
from games.selectors.summaries import GameSummary, summaries
from web.pagination import paginate

QUIET_AFTER = timedelta(minutes=3)
_EARLIER_GAMES_A_PAGE = 12
_RECENT_GAMES = 100


@dataclass(frozen=True)
class WallGame:
    row: GameRow
    game: GameSummary
    cases: list[str]

    @property
    def is_quiet(self) -> bool:
        return self.row.running and not self.row.paused and store.now() - self.row.updated_at > QUIET_AFTER


@dataclass(frozen=True)
class Wall:
    running: list[WallGame]
    over: list[WallGame]
    next_page: int | None


def label_order(label: str) -> list[str]:
    """Table 2 comes before Table 10."""
    return [part.zfill(8) if part.isdigit() else part for part in re.split(r"(\d+)", label)]


def wall_of(club: int, before: int | None) -> Wall:
    games = GameRow.objects.filter(club=club)
    running = sorted(games.filter(running=True), key=lambda row: label_order(row.label))
    earlier = games.filter(running=False).order_by("-number")
    if before is not None:
        earlier = earlier.filter(number__lt=before)
    over, next_page = paginate(lambda count: earlier[:count], _EARLIER_GAMES_A_PAGE, lambda row: row.number)

    cases = defaultdict(list)
    for game, kind in CaseRow.objects.filter(club=club).values_list("game", "kind"):
        cases[game].append(kind)
    rows = running + over
    shown = [WallGame(row, game, cases[row.pk]) for row, game in zip(rows, summaries(rows), strict=True)]
    return Wall(shown[: len(running)], shown[len(running) :], next_page)


def recent_games(club: int, also: str) -> list[GameSummary]:
    games = GameRow.objects.filter(club=club)
    rows = {*games.filter(pk=also), *games.order_by("-number")[:_RECENT_GAMES]}
    return summaries(sorted(rows, key=lambda row: -row.number))
