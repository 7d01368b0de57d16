"""Signing a phone in for the day."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from clubs.day_passes import issue_code, unused_pass, use_pass
from clubs.models import Person
from eventlog.facts import Actor
from eventlog.store import writing
from office import permissions
from office.pages.frame import render_tab
from web.coming_back import come_back_by_code
from web.pages import StaffRequest, public_url, require
from web.sessions import start_day_session


def sign_in_link(person: Person, actor: Actor) -> str:
    """The path that a one-use code holds."""
    return reverse("office:join", args=[issue_code(person, actor)])


@require_http_methods(["GET", "POST"])
@require(permissions.SIGN_IN_OWN_PHONE)
def phone_page(request: StaffRequest) -> HttpResponse:
    if request.method == "GET":
        return render_tab(request, "phone")
    link = public_url(request, sign_in_link(request.user, request.caller.actor))
    return render_tab(request, "phone", joining=request.user, link=link)


@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, secret: str) -> HttpResponse:
    """A camera may fetch the address to preview it, so only the button uses the code up."""
    person = unused_pass(secret).person
    if request.method == "GET":
        return render(request, "office/join.html", {"person": person})
    with writing(person.club_id):
        day_pass = unused_pass(secret)
        use_pass(day_pass, start_day_session(request, person))
    return come_back_by_code(request)
