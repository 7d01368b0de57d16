"""Every error of the API, as RFC 9457 problem details."""

from http import HTTPStatus
from typing import Any

import msgspec
from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpResponse
from django.http.multipartparser import MultiPartParserError
from rest_framework.exceptions import APIException

from clubs.uploads.errors import UnreadableFile
from eventlog.refusals import Refusal

_RENAMED_BY_PYTHON = {413: "Request Entity Too Large", 422: "Unprocessable Entity"}  # in 3.13


def title_of(status: int) -> str:
    return _RENAMED_BY_PYTHON.get(status) or HTTPStatus(status).phrase


def problem_body(status: int, code: str, detail: str, **extra: object) -> bytes:
    fields = {"type": "about:blank", "title": title_of(status), "status": status, "code": code, "detail": detail}
    return msgspec.json.encode(fields | extra)


def problem(status: int, code: str, detail: str, **extra: object) -> HttpResponse:
    response = HttpResponse(problem_body(status, code, detail, **extra), "application/problem+json", status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        response["Retry-After"] = str(extra.get("retry_after", 1))
    return response


def handle(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    match error:
        case Refusal():
            return problem(error.status, error.code, error.detail, **error.extra)
        case UnreadableFile():
            return problem(422, error.code, error.detail, **error.extra)
        case Http404():
            return problem(404, "not_found", "The club has no such thing.")
        case APIException():
            return problem(error.status_code, error.default_code, str(error.detail))
        case SuspiciousOperation() | MultiPartParserError():
            return problem(400, "malformed", str(error))
    return None
