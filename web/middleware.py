"""What applies to every request and response."""

import logging
import time
from collections.abc import Callable
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from clubs.uploads.errors import UnreadableFile
from eventlog.refusals import Refusal, TooLarge, TooMany
from web import logs
from web.errors import database_failure, error_response, is_for_api, refusal_response, sent_by_script
from web.limits import largest_body
from web.parsing import check_length
from web.sessions import end_exposed_session
from web.throttling import count_request

logger = logging.getLogger("kerflip.requests")

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "font-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class FrontDoor:
    """For every request: its id, the limits by address and by size, the security policy and the answer's length."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        request_id = logs.begin_request(request.META.get("HTTP_X_REQUEST_ID", ""))
        response = self._admit(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response["X-Request-ID"] = request_id
        if isinstance(response, HttpResponse) and response.content:
            response["Content-Length"] = len(response.content)
        milliseconds = (time.perf_counter() - started) * 1000
        logger.info("%s %r %d %.0f ms", request.method, request.path, response.status_code, milliseconds)
        return response

    def _admit(self, request: HttpRequest) -> HttpResponseBase:
        try:
            count_request("address", request.META.get("REMOTE_ADDR", ""), settings.RATE_PER_ADDRESS)
            check_length(request, largest_body(request.META.get("CONTENT_TYPE", ""), request.path))
        except (TooMany, TooLarge) as refusal:
            return error_response(request, refusal.status, refusal.code, refusal.detail, **refusal.extra)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return error_response(request, 400, "malformed", "An address cannot hold the NUL character.")
        if request.path_info != "/":  # one trailing slash is tolerated, with no redirect
            request.path = request.path.removesuffix("/")
            request.path_info = request.path_info.removesuffix("/")
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        return database_failure(request, error) if isinstance(error, OperationalError | InterfaceError) else None


def _browser_zone(request: HttpRequest) -> ZoneInfo:
    try:
        return ZoneInfo(request.COOKIES.get("zone", "UTC"))
    except (KeyError, ValueError, OSError):
        return ZoneInfo("UTC")


class Pages:
    """For every page: a safe session, times in the browser's zone, no caching, and refusals that a person can read."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        end_exposed_session(request)
        if is_for_api(request):
            return self.get_response(request)
        with timezone.override(_browser_zone(request)):
            response = self.get_response(request)
        if response.status_code == 405:
            return error_response(request, 405, "method_not_allowed", "This page does not take that kind of request.")
        if response.status_code == 302 and sent_by_script(request):
            response.status_code = 204  # the script follows Location itself
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        return refusal_response(request, error) if isinstance(error, Refusal | UnreadableFile) else None
