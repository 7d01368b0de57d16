"""What Django REST Framework asks before a handler runs: who is calling, whether they may, and how often."""

from dataclasses import replace
from typing import Any

from django.conf import settings
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from clubs.callers import Caller, caller_of_token
from eventlog.refusals import Unauthenticated
from web.connections import is_private
from web.sessions import caller_of_session
from web.throttling import count_request


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Caller] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        scheme, _, secret = header.strip().partition(" ")
        if scheme.lower() != "bearer":
            raise Unauthenticated("bad_token", "Send the token as `Authorization: Bearer TOKEN`.")
        caller = caller_of_token(secret.strip())
        return None, caller if is_private(request) else replace(caller, exposed=True)


class PageAuthentication(SessionAuthentication):
    """The session of a signed-in page, whose writes need its CSRF token."""

    def authenticate(self, request: Request) -> tuple[Any, Caller] | None:
        signed_in = super().authenticate(request)
        if signed_in is None:
            return None
        person = signed_in[0]
        return person, caller_of_session(request, person)

    def enforce_csrf(self, request: Any) -> None:
        super().enforce_csrf(request.parser_context["view"].http_request)


class EndpointPermission(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        if not isinstance(request.auth, Caller):
            raise Unauthenticated("no_token", "Send a token as `Authorization: Bearer TOKEN`.")
        if view.endpoint:  # without one, the method is refused next
            view.endpoint.permission.check(request.auth)
        return True


class TokenThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        if isinstance(request.auth, Caller):
            count_request("token", request.auth.credential, settings.RATE_PER_TOKEN)
        return True


class AlwaysJson(BaseContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type
