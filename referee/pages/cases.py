"""A case's own page, and what can follow a ruling: a protest, a remark, or a change to the word list."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from clubs import remarks, word_changes
from clubs.equipment import Statuses
from eventlog.refusals import NotNow
from games import services
from games.selectors.loading import find_game
from referee import permissions
from referee.forms.desk import ProtestForm, RemarkForm
from referee.selectors.case_files import Cases
from web.pages import StaffRequest, require


def _back(request: HttpRequest, otherwise: str, *arguments: object) -> HttpResponse:
    """For a form that several pages hold."""
    page = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(page, request.get_host()):
        return redirect(page)
    return redirect(otherwise, *arguments)


@require_safe
@require(permissions.READ_AUDIT)
def case_page(request: StaffRequest, game: str, case: int) -> HttpResponse:
    loaded = find_game(request.caller, game)
    cases = Cases(loaded)
    permissions.to_see_case(cases.docket(case)).check(request.caller)
    names = loaded.names
    context = {
        "section": "audit",
        "case": cases.file(case),
        "row": loaded.row,
        "word_offer": cases.word_offer(case),
        "protest_form": ProtestForm(names=names, initial={"against": case}),
        "remark_form": RemarkForm(),
    }
    return render(request, "referee/case.html", context)


@require_POST
@require(permissions.LODGE_PROTESTS)
def protest(request: StaffRequest, game: str) -> HttpResponse:
    loaded = find_game(request.caller, game)
    form = ProtestForm.validated(request, names=loaded.names)
    services.execute(loaded.row, request.caller.actor, form.command())
    messages.success(request, "The protest is on the referee's desk.")
    return _back(request, "referee:game", game)


@require_POST
@require(permissions.MAKE_REMARKS)
def remark(request: StaffRequest, game: str, case: int) -> HttpResponse:
    Cases(find_game(request.caller, game)).docket(case)
    text = RemarkForm.validated(request).cleaned_data["remark"]
    remarks.add_remark(request.caller.club, request.caller.actor, game, case, text)
    return _back(request, "referee:case", game, case)


@require_POST
@require(permissions.ERASE_REMARKS)
def erase_remark(request: StaffRequest, remark: str) -> HttpResponse:
    remarks.erase_remark(request.caller.club, request.caller.actor, remark)
    messages.success(request, "The remark is erased. Backups made before now still hold it.")
    return _back(request, "referee:audit")


@require_POST
@require(permissions.CHANGE_WORDS)
def change_word(request: StaffRequest, game: str, case: int) -> HttpResponse:
    caller = request.caller
    offer = Cases(find_game(caller, game)).word_offer(case)
    if offer is None:
        raise NotNow("word_unchanged", "The club's word list already agrees with that ruling.")
    made = word_changes.change_word(caller.club, caller.actor, offer.dictionary, offer.word, offer.listed).latest
    if Statuses(caller.club, "dictionary").default == made.slug:
        use = "New games use it"
    else:
        use = "New games can choose it, and a director can make it the default"
    change = f"{offer.word} is {'in' if offer.listed else 'out of'} the new list “{made.name}”"
    messages.success(request, f"{change}. {use}. A running tournament keeps the list that it has.")
    return _back(request, "referee:case", game, case)
