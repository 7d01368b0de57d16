"""The two kinds of sign-in: by password, which counts only on a private connection, and by a code, for the day."""

from importlib import import_module
from io import BytesIO
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from clubs.callers import Caller, caller_of_person
from clubs.day_passes import DAY
from clubs.holds import check_not_on_hold
from clubs.models import Person
from eventlog.store import now
from web.connections import is_private, keeps_cookies_private

_FOR_THE_DAY = "for_the_day"


def _sign_in(request: HttpRequest, person: Person) -> None:
    check_not_on_hold(person.club_id)
    request.session.flush()  # an earlier cookie may have been read on the network
    auth.login(request, person, backend="django.contrib.auth.backends.ModelBackend")


def start_session(request: HttpRequest, person: Person) -> None:
    """For someone who gave their password."""
    _sign_in(request, person)
    if not keeps_cookies_private(request):
        request.session.set_expiry(now() + DAY)


def start_day_session(request: HttpRequest, person: Person) -> str:
    """Returns its key."""
    _sign_in(request, person)
    request.session[_FOR_THE_DAY] = True
    request.session.set_expiry(now() + DAY)
    request.session.save()
    return str(request.session.session_key)


def end_exposed_session(request: HttpRequest) -> None:
    """A password's cookie that has crossed the network in the clear is a secret no longer."""
    if not is_private(request) and auth.SESSION_KEY in request.session and _FOR_THE_DAY not in request.session:
        request.session.flush()


def caller_of_session(request: HttpRequest, person: Person) -> Caller:
    """A day's cookie is exposed wherever it is used."""
    return caller_of_person(person, exposed=_FOR_THE_DAY in request.session or not is_private(request))


def caller_of_scope(scope: dict[str, Any]) -> Caller | None:
    """Whoever is signed in by the cookie of this ASGI request or WebSocket."""
    scheme = "https" if scope.get("scheme") in ("https", "wss") else "http"
    request = ASGIRequest(scope | {"method": "GET", "scheme": scheme}, BytesIO())
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    end_exposed_session(request)
    person = auth.get_user(request)
    return caller_of_session(request, person) if isinstance(person, Person) else None
