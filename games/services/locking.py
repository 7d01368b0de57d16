"""A game to change, under its club's lock. On PostgreSQL its rows are kept from one command to the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import msgspec
from django.db import transaction

from clubs.callers import Caller
from eventlog.assuming import assuming, may_assume
from eventlog.store import writing
from games.selectors.loading import SEATED, GameRows, LoadedGame, find_rows, open_to, with_log

_MOST_KEPT = 200
_UNCHANGED = f"""SELECT FROM games_gamerow WHERE id = %s AND %s::jsonb = jsonb_build_array(
    head, erasures, notice, (SELECT jsonb_object_agg(id, jsonb_build_array(name, tag)) FROM ({SEATED}) seated))"""

_kept: dict[str, GameRows] = {}  # the latest last. A command takes its game's out, since it changes the row


@contextmanager
def locked_game(caller: Caller, game_id: str) -> Iterator[LoadedGame]:
    rows = _kept.pop(game_id, None) if may_assume() else None
    with writing(caller.club):
        if rows:
            as_kept = msgspec.json.encode([rows.row.head, rows.row.erasures, rows.row.notice, rows.players]).decode()
            with assuming(_UNCHANGED, [game_id, as_kept, game_id]):
                open_to(caller, rows.row)
                yield with_log(rows)
        else:
            rows = find_rows(caller, game_id)
            yield with_log(rows)
        if may_assume():
            transaction.on_commit(partial(_keep, rows))  # after the command's own news


def _keep(rows: GameRows) -> None:
    _kept[rows.row.pk] = rows
    if len(_kept) > _MOST_KEPT:
        forget_games(tuple(_kept)[: _MOST_KEPT // 10])


def forget_games(topics: tuple[str, ...]) -> None:
    """On any news of them. That only saves a wasted attempt, so lost news does no harm."""
    for topic in topics:
        _kept.pop(topic, None)
