"""What a rewind would do, in words."""

from msgspec import Struct

from clubs.sentences import phrase
from eventlog import store
from games.rules.history import log_of
from games.rules.previews import preview_rewind
from games.selectors.loading import Loaded


class PointsChange(Struct):
    seat: int
    name: str
    before: int
    after: int


class RewindEffect(Struct):
    to: int
    struck: list[str]
    restored: list[str]
    points: list[PointsChange]


def effect_of_rewind(loaded: Loaded, version: int) -> RewindEffect:
    """To the end of the command that holds this event. Raises the refusal that the rewind would get."""
    game = loaded.game
    log = log_of(game)
    to = max(entry.seq for entry in log if entry.command == log[version - 1].command)
    preview = preview_rewind(game, to, loaded.world(store.now()))
    points = [PointsChange(at, loaded.name(at), game.points(at), preview.after.points(at)) for at in game.numbers]
    return RewindEffect(
        to,
        struck=[phrase(entry.event, loaded.name) for entry in preview.struck],
        restored=[phrase(entry.event, loaded.name) for entry in preview.restored],
        points=[change for change in points if change.before != change.after],
    )
