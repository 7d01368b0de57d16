"""A whole tournament as a file: its own events, each of its games, and last its certificate once it is closed."""

from clubs.certificates import certificate_at
from eventlog import exports, store
from games.services.certificates import export_of as export_of_game
from tournaments.rules.history import replay
from tournaments.selectors.loading import LoadedTournament


def export_of(tournament: LoadedTournament) -> bytes:
    with store.writing(tournament.club):  # so that no game finishes between its part and the tournament's
        records = store.read_as_stored(tournament.id)
        texts = store.texts_of([tournament.id])
        games = [export_of_game(game) for game in replay(record.with_texts(texts).entry() for record in records).games]
        signed = exports.write([], {}, certificate_at(records[-1].hash))
        return b"".join([exports.write(records, texts), *games, signed])
