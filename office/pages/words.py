"""The club's word lists, and looking a word up."""

from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from clubs import dictionaries
from office import permissions
from office.forms.equipment import LookUpForm, WordListForm
from office.pages.frame import render_tab
from uploads.word_lists import read_word_list
from web.pages import StaffRequest, require


def _render_words(request: StaffRequest, looked_in: str = "", **context: Any) -> HttpResponse:
    club = request.caller.club
    look_up_form = LookUpForm(club=club, initial={"dictionary": looked_in})
    lists = dictionaries.dictionaries_of(club)
    return render_tab(request, "words", lists=lists, form=WordListForm(), look_up_form=look_up_form, **context)


@require_http_methods(["GET", "POST"])
@require(permissions.KEEP_EQUIPMENT)
def words_page(request: StaffRequest) -> HttpResponse:
    if request.method == "GET":
        return _render_words(request)
    asked = WordListForm.validated(request).cleaned_data
    found = read_word_list(asked["file"].read())
    content = dictionaries.content_of(found.words)
    caller = request.caller
    added = dictionaries.add_dictionary(caller.club, caller.actor, asked["name"], content, len(found.words))
    return _render_words(request, added=added, found=found)


@require_POST
@require(permissions.CHECK_WORDS)
def look_up(request: StaffRequest) -> HttpResponse:
    caller = request.caller
    asked = LookUpForm.validated(request, club=caller.club).cleaned_data
    dictionary = dictionaries.find_dictionary(caller.club, asked["dictionary"])
    listed = dictionaries.look_up(caller.club, caller.actor, dictionary, asked["word"])
    return _render_words(request, dictionary.slug, word=asked["word"].upper(), listed=listed, dictionary=dictionary)
