"""Results: from a finished game, or typed in from paper."""

from collections.abc import Sequence

from eventlog import rows
from games import services as games
from games.models import GameRow
from games.rules.commands import Void
from games.services.paper import allow_totals
from tournaments.rules import merges, results
from tournaments.selectors.loading import Loaded
from tournaments.services.editing import Sender, editing


def follow_game(change: games.Change) -> None:
    """Runs inside every game's command, so a closed tournament refuses a correction to one of its games."""
    row, game = change.after.row, change.after.game
    if row.tournament and (change.before.result or game.result):
        with editing(Sender(row.club_id, row.tournament, game.entries[0].actor)) as edit:
            edit.record(*results.follow_game(edit.state, row.pk, game, change.after.head))
            merges.check_played_once(edit.state, edit.name)
            allow_totals([row], edit.state.settings.totals_only)  # a reopened game missed any change of it
        rows.refresh(row)  # the tournament has changed its notice


def enter_paper_result(
    sender: Sender, number: int, table: int, scores: Sequence[results.PaperScore], reason: str
) -> Loaded:
    """The table's game is voided, and its record stays."""
    with editing(sender) as edit:
        if entered := results.paper_result(edit.state, number, table, scores, reason):
            row = GameRow.objects.get(pk=edit.state.stage(number).table(table).game)
            if row.phase != "void":
                games.execute(row, edit.actor, Void(reason.strip() or "The result was entered from paper."))
            edit.record(*entered)
            merges.check_played_once(edit.state, edit.name)
        return edit
