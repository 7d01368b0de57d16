"""The game after a change, worked out once for the command's answer and its watchers' frame."""

from functools import lru_cache

from eventlog.facts import Actor
from games.selectors.documents import GameDocument, as_audience, game_document
from games.services.changes import Change


def document_after(change: Change, actor: Actor) -> GameDocument:
    return _document_after(change, as_audience(actor))


@lru_cache(maxsize=16)
def _document_after(change: Change, audience: Actor) -> GameDocument:
    return game_document(change.after, audience)
