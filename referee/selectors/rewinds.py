"""What a rewind would do, in words."""

from msgspec import Struct

from clubs.sentences import phrase
from eventlog import store
from eventlog.facts import Entry
from eventlog.refusals import BadValue
from games.rules.history import log_of
from games.rules.previews import preview_rewind
from games.selectors.loading import LoadedGame
from referee.selectors.standings import Shift, points_moves


class RewindEffect(Struct):
    """`to` is the end of the command that holds the event asked for. `struck_decisions` are among `struck`."""

    to: int
    struck: list[str]
    struck_decisions: list[str]
    restored: list[str]
    points: list[Shift]


def effect_of_rewind(loaded: LoadedGame, version: int) -> RewindEffect:
    """Raises the refusal that the rewind would get."""
    log = log_of(loaded.game)
    if not 1 <= version <= len(log):
        raise BadValue("bad_version", f"This game has versions 1 to {len(log)}.")
    to = max(entry.seq for entry in log if entry.command == log[version - 1].command)
    preview = preview_rewind(loaded.game, to, loaded.world(store.now()))

    def sentences(entries: list[Entry]) -> list[str]:
        return [phrase(entry.event, loaded.name) for entry in entries]

    return RewindEffect(
        to,
        sentences(preview.struck),
        sentences(preview.struck_decisions),
        sentences(preview.restored),
        points_moves(loaded, loaded.game, preview.after),
    )
