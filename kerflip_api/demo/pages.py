"""The demo's way in, and its offers to the visitor. Outside a demo there is nothing at these addresses."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare, salted_hmac

from clubs.links import token_of
from clubs.models import Person
from clubs.people import find_person
from eventlog.refusals import Missing
from games.services.creation import GameOptions, create_casual_game, links_of
from kerflip_api.demo.evening import SLUG, seat_the_visitor
from office.pages.signing_in import start_session
from web.pages import open_page, staff_page


def entrance_link() -> str:
    return "/demo/" + salted_hmac("kerflip.demo", "").hexdigest()[:16]


def _only_if(allowed: bool) -> None:
    if not (settings.DEMO and allowed):
        raise Missing("not_found", "There is nothing at this address.")


@open_page()
def enter(request: HttpRequest, secret: str) -> HttpResponse:
    _only_if(constant_time_compare(request.path, entrance_link()))
    start_session(request, find_person(SLUG, "Dee"))
    return redirect("/desk")


@staff_page("referee", "POST")
def try_it(request: HttpRequest, person: Person, what: str) -> HttpResponse:
    _only_if(what in ("seat", "pad"))
    if what == "seat":
        return redirect(f"/play#{token_of(links_of(seat_the_visitor(person).row)[1])}")
    loaded = create_casual_game(person.club_id, person.actor, ("Sue", "Bob", "Ana", "Kit"), GameOptions())
    return redirect(f"/games/{loaded.row.pk}")
