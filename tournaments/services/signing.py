"""Signing a tournament's standings, taking the signature back, and both in one step."""

from collections.abc import Iterator
from contextlib import contextmanager

from clubs.certificates import certify
from games.models import GameRow
from games.selectors.loading import load
from tournaments.rules import lifecycle, results
from tournaments.rules.events import TournamentClosed
from tournaments.services.editing import Edit
from tournaments.services.following import join_doubles


def _heads_of_games(edit: Edit) -> dict[str, str]:
    return dict(GameRow.objects.filter(tournament=edit.id).values_list("pk", "head"))


def close_and_sign(edit: Edit) -> None:
    join_doubles(edit)
    last = edit.record(TournamentClosed())[-1]
    certify(edit.club, last, edit.state.entrants, lifecycle.result_to_sign(edit.state, _heads_of_games(edit)))


def reopen_and_catch_up(edit: Edit, reason: str) -> None:
    """It records what it let pass while it was closed: protests in its games, and merges."""
    edit.record(lifecycle.reopen(edit.state, reason))
    heads = _heads_of_games(edit)
    moved_on = [
        table.game for _, table in edit.state.tables() if table.game and table.head not in (None, heads[table.game])
    ]
    for row in GameRow.objects.filter(pk__in=moved_on).order_by("number"):
        loaded = load(row)
        edit.record(*results.follow_game(edit.state, row.pk, loaded.game, loaded.head))
    join_doubles(edit)


@contextmanager
def signed_again(edit: Edit) -> Iterator[None]:
    """Around what a protest changes. A closed tournament is reopened for it, and closed again whatever else is open."""
    was_closed = edit.state.closed
    if was_closed:
        reopen_and_catch_up(edit, "A protest succeeded")
    yield
    if was_closed:
        close_and_sign(edit)
