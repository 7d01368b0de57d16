"""What applies to every request and response."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase

from eventlog.refusals import TooMany
from web import logs, throttling
from web.errors import error_response

logger = logging.getLogger("kerflip.requests")

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "font-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class FrontDoor:
    def __init__(self, view: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.view = view

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        started, request_id = time.perf_counter(), logs.begin_request(request.META.get("HTTP_X_REQUEST_ID", ""))
        response = self._admit(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response["X-Request-ID"] = request_id
        logger.info(
            "%s %r %d %.0f ms",
            request.method,
            request.path,
            response.status_code,
            (time.perf_counter() - started) * 1000,
        )
        return response

    def _admit(self, request: HttpRequest) -> HttpResponseBase:
        try:
            throttling.by_address.take(request.META.get("REMOTE_ADDR", ""), settings.RATE_PER_ADDRESS)
        except TooMany as refusal:
            return error_response(request, 429, refusal.code, refusal.detail, **refusal.extra)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return error_response(request, 400, "malformed", "An address cannot hold the NUL character.")
        if request.path_info != "/":  # one trailing slash is tolerated, with no redirect
            request.path, request.path_info = request.path.removesuffix("/"), request.path_info.removesuffix("/")
        return self.view(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("The database failed: %s", error)
        return error_response(
            request, 503, "database_unavailable", "The server cannot use its database or disk. Try again."
        )
