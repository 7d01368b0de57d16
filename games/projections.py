"""A game's rows, written from its folded state, so that a rewind needs no special case."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from eventlog import news, sql, store
from eventlog.models import StoredEvent
from games.models import CaseRow, GameRow, SeatRow
from games.rules import Game
from games.rules.clocks import deadline


def _fields(game: Game, head: str) -> dict[str, Any]:
    due, result = deadline(game), game.result
    return {
        "version": game.version,
        "head": head,
        "updated_at": game.entries[0].at,
        "phase": game.phase,
        "running": game.phase not in ("finished", "void"),
        "paused": game.paused,
        "round": game.play.round.number,
        "tiles_in_play": game.begun,
        "pouch": game.play.pouch,
        "scores": list(result.totals if result else map(game.points, game.numbers)),
        "places": list(result.places) if result else None,
        "deadline_kind": due.kind if due else "",
        "deadline_at": due.at if due else None,
    }


def insert_rows(club: int, games: Mapping[str, tuple[str, Game]]) -> list[GameRow]:
    """`games` has each one's head hash and state, by its id. A round's games take the same few queries as one."""
    first_events = StoredEvent.objects.filter(stream__in=games, seq=1).values_list("stream", "position", "at")
    beginnings = {stream: (position, at) for stream, position, at in first_events}
    game_rows = []
    for game_id, (head, game) in games.items():
        setup = game.setup
        number, created_at = beginnings[game_id]
        row = GameRow(
            id=game_id,
            club_id=club,
            number=number,
            label=setup.label,
            tournament=setup.tournament or "",
            mode=setup.mode,
            players=list(setup.players),
            created_at=datetime.fromisoformat(created_at),
            **_fields(game, head),
        )
        game_rows.append(row)
    GameRow.objects.bulk_create(game_rows)
    SeatRow.objects.bulk_create(
        SeatRow(game=row, seat=seat, player=player) for row in game_rows for seat, player in enumerate(row.players, 1)
    )
    for row, (_, game) in zip(game_rows, games.values(), strict=True):
        _insert_cases(row, game)
    return game_rows


def update_rows(row: GameRow, before: Game, game: Game, head: str) -> None:
    changes = {name: value for name, value in _fields(game, head).items() if getattr(row, name) != value}
    for name, value in changes.items():
        setattr(row, name, value)
    sql.update(row, changes)
    if game.cases != before.cases:
        CaseRow.objects.filter(game=row).delete()
        _insert_cases(row, game)
    if game.cases or before.cases:
        store.publish(row.club_id, news.urgent_topic(row.club_id))


def rewrite_texts(row: GameRow, game: Game, erasures: str) -> None:
    GameRow.objects.filter(pk=row.pk).update(label=game.setup.label, erasures=erasures)
    for case in game.cases:
        CaseRow.objects.filter(game=row, number=case.id).update(note=case.note)
    store.publish(row.club_id, row.pk, news.urgent_topic(row.club_id))


def _insert_cases(row: GameRow, game: Game) -> None:
    call = game.play.open_call
    CaseRow.objects.bulk_create(
        CaseRow(
            game=row,
            club_id=row.club_id,
            number=case.id,
            kind=case.kind,
            seats=case.seats,
            options=case.options,
            note=case.note,
            word=call.word if case.kind == "challenge" and call else "",
            opened_at=case.at,
        )
        for case in game.cases
    )
