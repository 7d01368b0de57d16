"""Results: from a finished game, or typed in from paper."""

from collections.abc import Sequence

from eventlog import store
from games import services as games
from games.models import GameRow
from games.rules.commands import Void
from games.rules.protests import ProtestLodged
from games.services.paper import allow_totals
from tournaments.rules import late_protests, merges, results
from tournaments.selectors.loading import LoadedTournament
from tournaments.services.editing import Edit, Sender, editing
from tournaments.services.signing import signed_again


def follow_game(change: games.Change, **kwargs: object) -> None:
    """Runs inside every game's command, so a closed tournament refuses a correction to one of its games."""
    row, game = change.after.row, change.after.game
    if not (row.tournament and (change.before.result or game.result)):
        return
    is_protest = late_protests.are_protests(late_protests.commands_after(game, change.before.version))
    sender = Sender(row.club_id, row.tournament, game.entries[0].actor)
    with editing(sender, even_if_closed=is_protest and game.result is not None) as edit:
        if edit.state.closed:
            _follow_after_the_close(edit, change)
        else:
            edit.record(*results.follow_game(edit.state, row.pk, game, change.after.head))
            merges.check_played_once(edit.state, edit.name)
            allow_totals([row], edit.state.settings.totals_only)  # a reopened game missed any change of it
    row.refresh_from_db()  # the tournament has changed its notice


def _follow_after_the_close(edit: Edit, change: games.Change) -> None:
    """The tournament's stream takes nothing, unless the result has changed. Reopening it records the new one."""
    if any(record.type == ProtestLodged.type for record in change.records):
        late_protests.check_in_time(edit.state, store.now())
    if not late_protests.is_as_signed(change.after.game, change.before.version):
        with signed_again(edit):
            merges.check_played_once(edit.state, edit.name)


def enter_paper_result(
    sender: Sender, number: int, table: int, scores: Sequence[results.PaperScore], reason: str
) -> LoadedTournament:
    """The table's game is voided, and its record stays."""
    with editing(sender) as edit:
        if entered := results.paper_result(edit.state, number, table, scores, reason):
            row = GameRow.objects.get(pk=edit.state.stage(number).table(table).game)
            if row.phase != "void":
                games.execute(row, edit.actor, Void(reason.strip() or "The result was entered from paper."))
            edit.record(*entered)
            merges.check_played_once(edit.state, edit.name)
        return edit
