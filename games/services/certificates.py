"""A finished game's certificate, and its exported file."""

from clubs.certificates import certificate_at, certify
from eventlog import exports, store
from games.rules.places import result_to_sign
from games.services.changes import Change


def certify_result(change: Change) -> None:
    if result := result_to_sign(change.after.game):
        certify(change.after.row.club_id, change.records[-1], change.after.game.setup.players, result)


def export_of(game_id: str) -> bytes:
    records = store.read_as_stored(game_id)
    return exports.write(records, store.texts_of([game_id]), certificate_at(records[-1].hash))
