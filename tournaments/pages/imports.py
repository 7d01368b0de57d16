"""Importing a roster, with a preview."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from clubs.sentences import counted
from clubs.uploads.errors import UnreadableFile
from eventlog.refusals import BadValue
from tournaments import permissions
from tournaments.forms.imports import RosterForm, column_lists
from tournaments.pages.entrants import render_entrants
from tournaments.pages.frame import load, sender_of
from tournaments.services.imports import carry_out, plan_import
from web.forms import fingerprint
from web.pages import StaffRequest, require


@require_POST
@require(permissions.RUN_TOURNAMENTS)
def import_roster(request: StaffRequest, tournament: str) -> HttpResponse:
    """Enters only the very rows that the last preview showed. Anything else is previewed first."""
    loaded = load(request, tournament)
    form = RosterForm.validated(request, state=loaded.state)
    show = partial(render_entrants, request, loaded, import_form=form)
    try:
        roster = form.roster()
    except UnreadableFile as error:
        if not error.columns:
            raise
        return show(unclear=error.detail, columns=column_lists(error.columns))
    if roster is None:
        return show(unclear="You gave a file and pasted names too. Which is to be imported?")
    columns = column_lists(roster.columns)
    division = form.cleaned_data["division"]
    try:
        plan = plan_import(loaded, roster, division)
    except BadValue as error:
        return show(unclear=error.detail, columns=columns)
    digest = fingerprint([(planned.row, planned.division) for planned in plan.rows])
    if form.cleaned_data["previewed"] != digest:
        return show(roster=roster, plan=plan, columns=columns, digest=digest)
    if left_out := form.left_out():
        plan = plan_import(loaded, roster.without(left_out), division)
    entered = carry_out(sender_of(request, tournament), plan, form.same_as(), form.cleaned_data["use_ratings"])
    messages.success(request, _done([is_new for _, is_new in entered], len(roster.entrants) - len(entered)))
    return redirect("tournaments:entrants", tournament)


def _done(are_new: list[bool], left_out: int) -> str:
    sentences = []
    if any(are_new):
        sentences.append(f"Entered {counted(are_new.count(True), 'player')}.")
    if not all(are_new):
        sentences.append(f"Checked the details of {counted(are_new.count(False), 'player')} already entered.")
    if left_out:
        sentences.append(f"Left out {counted(left_out, 'row')}.")
    return " ".join(sentences)
