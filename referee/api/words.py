"""The club's own additions to a word list, and removals from it."""

from msgspec import Struct

from clubs import word_changes
from clubs.callers import Caller
from games.rules.commands import Word
from games.rules.tiles import read_word
from referee import permissions
from web.api.endpoints import ApiView, endpoint


class NewWordChange(Struct, forbid_unknown_fields=True):
    """`listed` is true to add the word, and false to remove it."""

    word: Word
    listed: bool


class WordChanges(Struct):
    """`dictionary` is the slug of the latest list: `base` with these changes."""

    base: str
    dictionary: str
    additions: list[str]
    removals: list[str]


def _document(own: word_changes.OwnList) -> WordChanges:
    return WordChanges(own.base.slug, own.latest.slug, own.additions, own.removals)


class WordChangesView(ApiView):
    @endpoint(permissions.CHANGE_WORDS)
    def get(self, caller: Caller, slug: str) -> WordChanges:
        """List the club's own additions to a word list, and its removals."""
        return _document(word_changes.own_list(caller.club, slug))

    @endpoint(permissions.CHANGE_WORDS, status=201)
    def post(self, caller: Caller, body: NewWordChange, slug: str) -> WordChanges:
        """Add or remove a word, which makes a new list. Games and tournaments keep the list that they have."""
        return _document(word_changes.change_word(caller.club, caller.actor, slug, read_word(body.word), body.listed))
