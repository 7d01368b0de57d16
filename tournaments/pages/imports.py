"""Importing a roster, with a preview."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from clubs.sentences import counted
from eventlog.refusals import BadValue
from tournaments import permissions
from tournaments.forms.imports import RosterForm
from tournaments.pages.entrants import render_entrants
from tournaments.pages.frame import load, sender_of
from tournaments.services.imports import carry_out, plan_import
from uploads.errors import UnreadableFile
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
        form.offer_columns(error.columns)
        return show(unclear=error.detail, columns=error.columns)
    if roster is None:
        return show(unclear="You gave a file and pasted names too. Which is to be imported?")
    form.offer_columns(roster.columns)
    try:
        plan = plan_import(loaded, roster, form.cleaned_data["division"])
    except BadValue as error:
        return show(unclear=error.detail, columns=roster.columns)
    digest = fingerprint([(planned.row, planned.division) for planned in plan.rows])
    if form.cleaned_data["previewed"] != digest:
        return show(roster=roster, plan=plan, columns=roster.columns, digest=digest)
    entered = carry_out(sender_of(request, tournament), plan, form.same_as())
    messages.success(request, _done([is_new for _, is_new in entered]))
    return redirect("tournaments:entrants", tournament)


def _done(are_new: list[bool]) -> str:
    sentences = []
    if any(are_new):
        sentences.append(f"Entered {counted(are_new.count(True), 'player')}.")
    if not all(are_new):
        sentences.append(f"Checked the details of {counted(are_new.count(False), 'player')} already entered.")
    return " ".join(sentences)
