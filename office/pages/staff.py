"""The club's people, players and API tokens."""

from datetime import timedelta
from typing import Annotated, Any, Literal

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from msgspec import Meta, Struct

from clubs import people, tokens
from clubs.erasure import erase_name
from clubs.models import Person, Player, Token
from clubs.names import rename_player
from clubs.roles import ROLES, Role, at_least
from eventlog.store import now, writing
from office.api.club import club_info
from web.api.endpoints import found
from web.pages import public_url, read_form, staff_page


def club_page(request: HttpRequest, tab: str, template: str = "", **context: Any) -> HttpResponse:
    return render(request, template or f"office/{tab}.html", {"section": "club", "tab": tab, **context})


@staff_page("viewer")
def first_tab(request: HttpRequest, person: Person) -> HttpResponse:
    return redirect("/club/people" if person.directs else "/club/words" if person.referees else "/club/tokens")


class _NewPerson(Struct):
    name: str
    role: Role


class _Change(Struct):
    do: Literal["role", "link", "remove", "restore", "erase"]
    role: Role = "viewer"


def _people_page(request: HttpRequest, director: Person, invited: Person | None = None) -> HttpResponse:
    url = public_url(request, people.password_link(invited, director.actor)) if invited else ""
    everyone = Person.objects.filter(club=director.club_id).order_by("-is_active", "name")
    return club_page(request, "people", people=everyone, roles=ROLES, invited=invited, url=url)


@staff_page("director", "GET", "POST")
def people_page(request: HttpRequest, person: Person) -> HttpResponse:
    if request.method == "GET":
        return _people_page(request, person)
    new = read_form(request, _NewPerson)
    with writing(person.club_id):
        return _people_page(request, person, people.add_person(person.club, person.actor, new.name, new.role))


@staff_page("director", "POST")
def change_person(request: HttpRequest, person: Person, other: str) -> HttpResponse:
    changed, change = found(Person.objects.filter(club=person.club_id, pk=other)), read_form(request, _Change)
    match change.do:
        case "link":
            return _people_page(request, person, changed)
        case "role":
            people.change_role(changed, person.actor, change.role)
            messages.success(request, f"{changed.name} is now a {change.role}.")
        case "erase":
            erase_name(changed, person.actor)
        case _:
            people.change_access(changed, person.actor, active=change.do == "restore")
    return redirect("/club/people")


@staff_page("referee")
def players_page(request: HttpRequest, person: Person) -> HttpResponse:
    search = request.GET.get("search", "").strip()[:80]
    players = Player.objects.filter(club=person.club_id, name__icontains=search).order_by("name")
    return club_page(request, "players", players=players[:100], count=players.count(), search=search)


@staff_page("referee", "POST")
def rename(request: HttpRequest, person: Person, player: str) -> HttpResponse:
    renamed = found(Player.objects.filter(club=person.club_id, pk=player))
    rename_player(renamed, person.actor, request.POST.get("name", ""))
    messages.success(request, f"The player is now {renamed.name}, in every game.")
    return redirect("/club/players")


@staff_page("director", "POST")
def erase(request: HttpRequest, person: Person, player: str) -> HttpResponse:
    erase_name(found(Player.objects.filter(club=person.club_id, pk=player)), person.actor)
    messages.success(request, "The name is erased. The games stay, and still verify.")
    return redirect("/club/players")


class _NewToken(Struct):
    role: Role
    label: str = ""
    days: Annotated[int, Meta(ge=1, le=3650)] | None = None


def _tokens_of(person: Person) -> Any:
    return Token.objects.filter(person__club=person.club_id) if person.directs else person.tokens.all()


@staff_page("viewer", "GET", "POST")
def tokens_page(request: HttpRequest, person: Person) -> HttpResponse:
    secret = ""
    if request.method == "POST":
        new = read_form(request, _NewToken)
        expires_at = now() + timedelta(days=new.days) if new.days else None
        secret = tokens.create_token(person, person.actor, new.label, new.role, expires_at)
    live = _tokens_of(person).filter(revoked_at=None).select_related("person").order_by("-created_at")
    roles = [role for role in ROLES if at_least(person.role, role)]
    return club_page(request, "tokens", tokens=live, roles=roles, secret=secret, now=now(), club=club_info(person.club))


@staff_page("viewer", "POST")
def revoke(request: HttpRequest, person: Person, token: str) -> HttpResponse:
    tokens.revoke_token(found(_tokens_of(person).filter(pk=token)), person.actor)
    messages.success(request, "The token is revoked, and its sockets are closed.")
    return redirect("/club/tokens")
