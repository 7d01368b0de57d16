"""The people who sign in to the club."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from clubs import people
from clubs.erasure import erase_name
from clubs.models import Person
from clubs.roles import ROLES
from office import permissions
from office.forms.people import PersonChangeForm, PersonForm
from office.pages.frame import render_tab
from office.selectors import people_of
from web.pages import StaffRequest, public_url, require


def _render_people(request: StaffRequest, invited: Person | None = None) -> HttpResponse:
    link = public_url(request, people.password_link(invited, request.caller.actor)) if invited else ""
    everyone = people_of(request.caller.club)
    return render_tab(request, "people", people=everyone, roles=ROLES, form=PersonForm(), invited=invited, link=link)


@require_http_methods(["GET", "POST"])
@require(permissions.MANAGE_PEOPLE)
def people_page(request: StaffRequest) -> HttpResponse:
    if request.method == "GET":
        return _render_people(request)
    form = PersonForm.validated(request)
    added = people.add_person(request.user.club, request.caller.actor, **form.cleaned_data)
    return _render_people(request, invited=added)


@require_POST
@require(permissions.MANAGE_PEOPLE)
def change_person(request: StaffRequest, other: str) -> HttpResponse:
    person = get_object_or_404(Person, club=request.caller.club, pk=other)
    asked = PersonChangeForm.validated(request).cleaned_data
    actor = request.caller.actor
    match asked["do"]:
        case "link":
            return _render_people(request, invited=person)
        case "role":
            people.change_role(person, actor, asked["role"], expected=asked["was"] or None)
            messages.success(request, f"{person.name} is now a {asked['role']}.")
        case "erase":
            permissions.ERASE_NAMES.check(request.caller)
            erase_name(person, actor)
        case "remove":
            people.change_access(person, actor, active=False)
        case "restore":
            people.change_access(person, actor, active=True)
    return redirect("office:people")
