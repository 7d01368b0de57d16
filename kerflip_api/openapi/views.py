"""The schema, and its interactive reference. Neither needs a token or the internet."""

import json
import threading
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

_generating = threading.Lock()


@cache
def schema_text() -> str:
    return json.dumps(SchemaGenerator().get_schema(public=True), ensure_ascii=False)  # type: ignore[no-untyped-call]


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    with _generating:
        return HttpResponse(schema_text(), "application/json")


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "web/api_docs.html")
