"""Errors that arise outside any view: problem details for the API, a page for people."""

from django.http import HttpRequest, HttpResponse

from web.pages import error_page, sent_by_script
from web.problems import problem


def error_response(request: HttpRequest, status: int, code: str, detail: str, **extra: object) -> HttpResponse:
    if request.path.startswith("/api/") or sent_by_script(request):
        return problem(status, code, detail, **extra)
    page = error_page(status, detail)
    if "retry_after" in extra:
        page["Retry-After"] = str(extra["retry_after"])
    return page


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_response(request, 403, "csrf_failed", "This form has expired. Reload the page and try again.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 400, "malformed", f"The request could not be read: {exception}")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, "not_found", "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    return error_response(request, 500, "server_error", "The server failed. Its log has the cause.")
