"""Taking a request with a token straight to its route, past the middleware that serves browsers."""

from collections.abc import Callable
from functools import lru_cache

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, ResolverMatch, resolve

from web.api.endpoints import ApiView
from web.errors import database_failure


@lru_cache(maxsize=1024)
def _api_route(path: str) -> ResolverMatch | None:
    try:
        route = resolve(path)
    except Resolver404:
        return None
    return route if issubclass(getattr(route.func, "view_class", object), ApiView) else None


class TokenShortcut:
    """Such a request has no use for a session, a CSRF token or messages, which would add a tenth to each command."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        route = _api_route(request.path_info) if request.META.get("HTTP_AUTHORIZATION") else None
        if route is None:
            return self.get_response(request)
        try:
            response: HttpResponseBase = route.func(request, **route.kwargs)
        except (OperationalError, InterfaceError) as error:
            return database_failure(request, error)
        return response
