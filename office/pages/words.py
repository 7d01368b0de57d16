"""The club's word lists, and looking a word up."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from msgspec import Struct

from clubs import dictionaries
from clubs.models import Person
from office.api.dictionaries import WordCheck, WordListUpload
from office.pages.staff import club_page
from web.pages import read_form, staff_page


class _LookUp(Struct):
    dictionary: str


def _page(request: HttpRequest, person: Person, **context: Any) -> HttpResponse:
    return club_page(request, "words", lists=dictionaries.dictionaries_of(person.club_id), **context)


@staff_page("referee", "GET", "POST")
def words_page(request: HttpRequest, person: Person) -> HttpResponse:
    if request.method == "GET":
        return _page(request, person)
    upload = WordListUpload.of(request)
    added = dictionaries.add_dictionary(
        person.club_id, person.actor, upload.name, upload.content, len(upload.found.words)
    )
    return _page(request, person, added=added, found=upload.found)


@staff_page("referee", "POST")
def look_up(request: HttpRequest, person: Person) -> HttpResponse:
    dictionary = dictionaries.find_dictionary(person.club_id, read_form(request, _LookUp).dictionary)
    word = read_form(request, WordCheck).word
    listed = dictionaries.look_up(person.club_id, person.actor, dictionary, word)
    return _page(request, person, word=word.upper(), listed=listed, asked=dictionary)
