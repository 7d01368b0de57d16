"""The word list routes."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs import dictionaries
from clubs.callers import Caller
from clubs.names import clean_name
from uploads.errors import Skipped
from uploads.word_lists import read_word_list
from web.api.endpoints import ApiView, Page, endpoint
from web.parsing import Upload


class DictionaryInfo(Struct):
    slug: str
    name: str
    words: int
    sha256: str


class AddedDictionary(DictionaryInfo):
    """`skipped` lists only the first lines that were left out; `skipped_count` counts them all."""

    skipped: tuple[Skipped, ...]
    skipped_count: int


class WordListUpload(Upload):
    """Text, CSV, JSON or XLSX."""

    text_fields = required_fields = ("name",)

    def __init__(self, data: bytes, fields: dict[str, str]) -> None:
        super().__init__(data, fields)
        self.name = clean_name(fields["name"], "A word list's `name`")
        self.found = read_word_list(data)
        self.content = dictionaries.content_of(self.found.words)


class WordCheck(Struct, forbid_unknown_fields=True):
    word: Annotated[str, Meta(min_length=1, max_length=40)]


class Verdict(Struct):
    valid: bool


class DictionariesView(ApiView):
    @endpoint("viewer")
    def get(self, caller: Caller) -> Page[DictionaryInfo]:
        """List the club's word lists."""
        lists = dictionaries.dictionaries_of(caller.club)
        return Page([DictionaryInfo(each.slug, each.name, each.words, each.sha256) for each in lists])

    @endpoint("referee", status=201)
    def post(self, caller: Caller, body: WordListUpload) -> AddedDictionary:
        """Upload a word list."""
        found = body.found
        added = dictionaries.add_dictionary(caller.club, caller.actor, body.name, body.content, len(found.words))
        return AddedDictionary(added.slug, added.name, added.words, added.sha256, found.skipped, found.skipped_count)


class ChecksView(ApiView):
    @endpoint("referee")
    def post(self, caller: Caller, body: WordCheck, slug: str) -> Verdict:
        """Look a word up. The look-up goes into the audit trail."""
        dictionary = dictionaries.find_dictionary(caller.club, slug)
        return Verdict(dictionaries.look_up(caller.club, caller.actor, dictionary, body.word))
