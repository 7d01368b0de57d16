"""The schema, and its interactive reference. Neither needs a token or the internet."""

import json
import threading
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.generators import SchemaGenerator

from web.pages import open_page

_generating = threading.Lock()


@cache
def schema_text() -> str:
    return json.dumps(SchemaGenerator().get_schema(public=True), ensure_ascii=False)  # type: ignore[no-untyped-call]


@open_page()
def schema(request: HttpRequest) -> HttpResponse:
    with _generating:
        return HttpResponse(schema_text(), "application/json")


@open_page()
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html")
