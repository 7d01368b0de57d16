"""A finished game's certificate, and its exported file."""

from clubs.certificates import certificate_at, certify
from eventlog import exports, store
from eventlog.chain import Record
from games.rules.places import result_to_sign
from games.selectors.loading import LoadedGame


def certify_result(loaded: LoadedGame, last: Record) -> None:
    if result := result_to_sign(loaded.game):
        certify(loaded.row.club_id, last, loaded.game.setup.players, result)


def export_of(game_id: str) -> bytes:
    records = store.read_as_stored(game_id)
    return exports.write(records, store.texts_of([game_id]), certificate_at(records[-1].hash))
