"""How far a round's games have got."""

from clubs.spelling import sort_key
from games.models import CaseRow, GameRow
from tournaments.rules import lifecycle
from tournaments.rules.progress import GameProgress, Games
from tournaments.rules.state import Stage, Tournament
from tournaments.selectors.loading import LoadedTournament
from tournaments.selectors.protests import protested_decisions


def game_rows(stage: Stage) -> dict[str, GameRow]:
    return GameRow.objects.in_bulk([table.game for table in stage.tables if table.game])


def progress_of(rows: dict[str, GameRow]) -> Games:
    disputed = set(CaseRow.objects.filter(game__in=list(rows)).values_list("game", flat=True))
    return {
        game: GameProgress(
            begun=row.has_begun,
            running=row.running,
            void=row.phase == "void",
            paused=row.paused,
            disputed=game in disputed,
        )
        for game, row in rows.items()
    }


def current_progress(state: Tournament) -> Games:
    return progress_of(game_rows(state.current)) if state.current else {}


def check_all_done(tournament: LoadedTournament) -> None:
    """Refuse while any game of the tournament is running, or has an open case, or a protest waits for its decision."""
    running = GameRow.objects.filter(tournament=tournament.id, running=True).values_list("label", flat=True)
    cases = CaseRow.objects.filter(club=tournament.club, game__tournament=tournament.id)
    disputed = set(cases.values_list("game__label", flat=True))
    protested = [each.in_words for each in protested_decisions(tournament)]
    lifecycle.check_all_done(sorted(running, key=sort_key), sorted(disputed, key=sort_key), protested)
