"""Signing in and out, first-run set-up, and choosing a password."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.password_validation import validate_password
from django.core import signing
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from clubs.models import Club, Person
from clubs.names import free_slug
from clubs.people import add_person, create_club, invited_person, login_of, set_password
from eventlog.facts import OPERATOR
from eventlog.refusals import BadValue, Missing, TooMany
from eventlog.store import writing
from web.pages import open_page

_SET_UP = "kerflip.set-up"


def set_up_link() -> str:
    """The path of the page that makes the first club. It works until there is one, or it expires."""
    return "/set-up/" + signing.dumps("", salt=_SET_UP)


def start_session(request: HttpRequest, person: Person) -> None:
    auth.login(request, person, backend="django.contrib.auth.backends.ModelBackend")


@open_page("GET", "POST")
def sign_in(request: HttpRequest) -> HttpResponse:
    slugs = list(Club.objects.values_list("slug", flat=True)[:2])
    if request.method == "GET":
        return render(request, "office/sign_in.html", {"has_club": bool(slugs), "several_clubs": len(slugs) > 1})
    slug = slugs[0] if len(slugs) == 1 else request.POST.get("club", "").strip().lower()
    login = login_of(slug[:50], request.POST.get("name", ""))
    person = auth.authenticate(request, username=login, password=request.POST.get("password", ""))
    if getattr(request, "axes_locked_out", False):
        detail = "Too many wrong passwords. Wait 15 minutes, or ask a director for a password link."
        raise TooMany("locked_out", detail, retry_after=int(settings.AXES_COOLOFF_TIME.total_seconds()))
    if not isinstance(person, Person):
        raise BadValue("bad_password", "That name and password do not match.")
    start_session(request, person)
    back = request.GET.get("next", "")
    return redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else "/")


@open_page("POST")
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect(settings.LOGIN_URL)


def _new_password(request: HttpRequest) -> str:
    password = request.POST.get("password", "")
    if password != request.POST.get("again"):
        raise BadValue("bad_password", "The two passwords differ.")
    try:
        validate_password(password)
    except ValidationError as error:
        raise BadValue("bad_password", " ".join(error.messages)) from None
    return password


def _check_set_up_link(secret: str) -> None:
    try:
        signing.loads(secret, salt=_SET_UP, max_age=settings.PASSWORD_RESET_TIMEOUT)
    except signing.BadSignature:
        raise Missing(
            "bad_link", "This set-up link is wrong or has expired. Start the server again for a new one."
        ) from None
    if Club.objects.exists():
        raise Missing("bad_link", "The club is already set up. Sign in instead.")


@open_page("GET", "POST")
def set_up(request: HttpRequest, secret: str) -> HttpResponse:
    _check_set_up_link(secret)
    if request.method == "GET":
        return render(request, "office/set_up.html")
    password, name = _new_password(request), request.POST.get("club", "")
    with writing(club=0):
        _check_set_up_link(secret)
        club = create_club(free_slug(name, (), "club"), name, OPERATOR)
        director = add_person(club, OPERATOR, request.POST.get("name", ""), "director")
        set_password(director, password)
    start_session(request, director)
    messages.success(request, f"{club.name} is ready. Start a game or a tournament, or add your referees under Club.")
    return redirect("/tables")


@open_page("GET", "POST")
def welcome(request: HttpRequest, person_id: str, secret: str) -> HttpResponse:
    person = invited_person(person_id, secret)
    if request.method == "GET":
        return render(request, "office/welcome.html", {"person": person})
    set_password(person, _new_password(request))
    start_session(request, person)
    return redirect("/")
