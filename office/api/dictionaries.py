"""The word list routes."""

from typing import Annotated

from django.http import HttpResponse
from msgspec import Meta, Struct

from clubs import dictionaries
from clubs.callers import Caller
from clubs.equipment import Statuses, set_status
from clubs.events import EquipmentStatus
from clubs.models import Dictionary
from clubs.names import clean_name
from clubs.uploads.errors import Skipped
from clubs.uploads.word_lists import read_word_list
from office import permissions
from web.api.endpoints import ApiView, Page, endpoint
from web.parsing import Upload
from web.permissions import READ_CLUB


class DictionaryInfo(Struct):
    slug: str
    name: str
    words: int
    sha256: str
    status: EquipmentStatus


class AddedDictionary(DictionaryInfo):
    """`skipped` lists only the first lines that were left out; `skipped_count` counts them all.

    `sample` holds a few words from all through the list. A preview's `slug` is empty.
    """

    skipped: tuple[Skipped, ...]
    skipped_count: int
    sample: tuple[str, ...]


class WordListUpload(Upload):
    """Text, CSV, JSON, XLSX, XLS or ODS. The `encoding` of text is detected unless it is given."""

    text_fields = ("name", "encoding")
    required_fields = ("name",)

    def __init__(self, data: bytes, fields: dict[str, str]) -> None:
        super().__init__(data, fields)
        self.name = clean_name(fields["name"], "A word list's `name`")
        self.found = read_word_list(data, fields["encoding"])
        self.content = dictionaries.content_of(self.found.words)


class UploadQuery(Struct):
    dry_run: Annotated[bool, Meta(description="Preview: answer 200, and store nothing.")] = False


class NewStatus(Struct, forbid_unknown_fields=True):
    """A new game gets the `default` unless it names another. No page offers a `retired` one."""

    status: EquipmentStatus


class WordCheck(Struct, forbid_unknown_fields=True):
    word: Annotated[str, Meta(min_length=1, max_length=40)]


class Verdict(Struct):
    valid: bool


def _info(dictionary: Dictionary, statuses: Statuses) -> DictionaryInfo:
    status = statuses.of(dictionary.slug)
    return DictionaryInfo(dictionary.slug, dictionary.name, dictionary.words, dictionary.sha256, status)


class DictionariesView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller) -> Page[DictionaryInfo]:
        """List the club's word lists."""
        statuses = Statuses(caller.club, "dictionary")
        return Page([_info(each, statuses) for each in dictionaries.dictionaries_of(caller.club)])

    @endpoint(permissions.KEEP_EQUIPMENT, status=201)
    def post(self, caller: Caller, query: UploadQuery, body: WordListUpload) -> AddedDictionary:
        """Upload a word list."""
        found = body.found
        slug = ""
        if not query.dry_run:
            slug = dictionaries.add_dictionary(
                caller.club, caller.actor, body.name, body.content, len(found.words)
            ).slug
        return AddedDictionary(
            slug=slug,
            name=body.name,
            words=len(found.words),
            sha256=body.content.sha256,
            status="offered",
            skipped=found.skipped,
            skipped_count=found.skipped_count,
            sample=found.sample,
        )


class DictionaryView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, slug: str) -> DictionaryInfo:
        """Read a word list's details."""
        return _info(dictionaries.find_dictionary(caller.club, slug), Statuses(caller.club, "dictionary"))


class DictionarySettingsView(ApiView):
    @endpoint(permissions.CHOOSE_EQUIPMENT, status=201)
    def post(self, caller: Caller, body: NewStatus, slug: str) -> DictionaryInfo:
        """Make a word list the default, retire it, or offer it again."""
        dictionary = dictionaries.find_dictionary(caller.club, slug)
        set_status(caller.club, caller.actor, "dictionary", slug, body.status)
        return _info(dictionary, Statuses(caller.club, "dictionary"))


class WordsView(ApiView):
    @endpoint(permissions.KEEP_EQUIPMENT, answer="text/plain")
    def get(self, caller: Caller, slug: str) -> HttpResponse:
        """Download a word list, as the text that its `sha256` is of. The download goes into the audit trail."""
        dictionary = dictionaries.find_dictionary(caller.club, slug)
        text = dictionaries.download(caller.club, caller.actor, dictionary)
        headers = {"Content-Disposition": f'attachment; filename="{dictionary.slug}.txt"', "Cache-Control": "no-store"}
        return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)


class ChecksView(ApiView):
    @endpoint(permissions.CHECK_WORDS)
    def post(self, caller: Caller, body: WordCheck, slug: str) -> Verdict:
        """Look a word up. The look-up goes into the audit trail."""
        dictionary = dictionaries.find_dictionary(caller.club, slug)
        return Verdict(dictionaries.look_up(caller.club, caller.actor, dictionary, body.word))
