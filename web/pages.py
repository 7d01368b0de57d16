"""The base of every page: who may open it, and how a refusal is shown."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from msgspec.structs import fields

from clubs.callers import caller_of_person
from clubs.models import Person
from clubs.roles import Role
from eventlog.receipts import once
from eventlog.refusals import Missing, Refusal, Unauthenticated
from uploads.errors import UnreadableFile
from web.parsing import check_text, convert, idempotency_key
from web.problems import problem

T = TypeVar("T")
View = Callable[..., HttpResponseBase]


def sent_by_script(request: HttpRequest) -> bool:
    """`forms.js` sends a form itself, so that a refusal shows beside what was typed."""
    return request.headers.get("X-Requested-With") == "fetch"


def error_page(status: int, detail: str) -> HttpResponse:
    context = {"title": HTTPStatus(status).phrase, "detail": detail}
    return HttpResponse(render_to_string("error.html", context), status=status)


def _zone(request: HttpRequest) -> ZoneInfo:
    try:
        return ZoneInfo(request.COOKIES.get("zone", "UTC"))
    except (KeyError, ValueError, OSError):
        return ZoneInfo("UTC")


def open_page(*methods: str) -> Callable[[View], View]:
    """A page for anyone. It may raise a `Refusal`. Times show in the browser's zone."""

    def decorate(view: View) -> View:
        @wraps(view)
        def page(request: HttpRequest, **path: Any) -> HttpResponseBase:
            if request.method not in (methods or ("GET", "HEAD")):
                return error_page(405, "This page does not take that kind of request.")
            try:
                check_text(request.POST.dict())
                with timezone.override(_zone(request)):
                    response = view(request, **path)
            except Unauthenticated:
                back = {"next": request.get_full_path()} if request.method == "GET" else {}
                response = redirect(f"{settings.LOGIN_URL}?{urlencode(back)}")
            except (Refusal, UnreadableFile) as error:
                status = error.status if isinstance(error, Refusal) else 422
                if sent_by_script(request):
                    return problem(status, error.code, error.detail, **error.extra)
                return error_page(status, error.detail)
            if response.status_code == 302 and sent_by_script(request):
                response.status_code = 204  # the script follows Location itself
            response.headers.setdefault("Cache-Control", "no-store")
            return response

        return page

    return decorate


def check_viewer(request: HttpRequest, club: int | None, public: bool) -> None:
    """Let in the club's own people, or anyone if it is public. `club` is None for a thing that does not exist."""
    if not public and _signed_in(request).club_id != club:
        raise Missing("not_found", "The club has no such thing.")


def _signed_in(request: HttpRequest) -> Person:
    if not isinstance(request.user, Person):
        raise Unauthenticated("no_token", "Sign in first.")
    return request.user


def staff_page(role: Role, *methods: str) -> Callable[[View], View]:
    """A page for a signed-in person with that role or a higher one. The view is `view(request, person, **path)`."""

    def decorate(view: View) -> View:
        @open_page(*methods)
        @wraps(view)
        def page(request: HttpRequest, **path: Any) -> HttpResponseBase:
            person = _signed_in(request)
            caller_of_person(person).require(role)
            return view(request, person, **path)

        return page

    return decorate


def redirect_once(request: HttpRequest, person: Person, do: Callable[[], str]) -> HttpResponse:
    """Go to the address that `do` returns. A form that is sent again, because its answer was lost, counts once."""
    if key := idempotency_key(request):
        typed = [each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken"]  # which differs each time
        asked = repr((request.path, typed)).encode()
        return redirect(once(person.club_id, person.pk, key, asked, lambda: do().encode())[0].decode())
    return redirect(do())


def read_form(request: HttpRequest, kind: type[T], **given: object) -> T:
    """The struct that a form's filled fields make. Fields that it does not have are passed over."""
    names = {field.name for field in fields(kind)}  # type: ignore[arg-type]
    typed = {name: value.strip() for name, value in request.POST.items() if isinstance(value, str) and name in names}
    return convert({name: value for name, value in typed.items() if value} | given, kind, strict=False)


def public_url(request: HttpRequest, path: str) -> str:
    """An address for another device: the one that `serve` printed, not the `localhost` in this browser."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
