"""The base of every page: who may open it, and how a refusal is shown."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone

from clubs.api.parsing import check_text
from clubs.api.problems import problem
from clubs.callers import caller_of_person
from clubs.files.errors import UnreadableFile
from clubs.models import Person
from clubs.roles import Role
from eventlog.refusals import Refusal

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
            except (Refusal, UnreadableFile) as error:
                status = error.status if isinstance(error, Refusal) else 422
                if sent_by_script(request):
                    return problem(status, error.code, error.detail)
                return error_page(status, error.detail)
            if response.status_code == 302 and sent_by_script(request):
                response.status_code = 204  # the script follows Location itself
            response.headers.setdefault("Cache-Control", "no-store")
            return response

        return page

    return decorate


def staff_page(role: Role, *methods: str) -> Callable[[View], View]:
    """A page for a signed-in person with that role or a higher one. The view is `view(request, person, **path)`."""

    def decorate(view: View) -> View:
        @open_page(*methods)
        @wraps(view)
        def page(request: HttpRequest, **path: Any) -> HttpResponseBase:
            if not isinstance(request.user, Person):
                back = {"next": request.get_full_path()} if request.method == "GET" else {}
                return redirect(f"{settings.LOGIN_URL}?{urlencode(back)}")
            caller_of_person(request.user).require(role)
            return view(request, request.user, **path)

        return page

    return decorate


def public_url(request: HttpRequest, path: str) -> str:
    """An address for another device: the one that `serve` printed, not the `localhost` in this browser."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
