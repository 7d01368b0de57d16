"""The base of a route that needs no token. Each answers If-None-Match, and can wait for a change."""

import hashlib
from functools import wraps
from typing import Annotated, Any, get_type_hints

import msgspec
from django.http import HttpResponse, HttpResponseNotModified
from rest_framework.permissions import AllowAny

from web.api.endpoints import ApiView, Endpoint, Handler
from web.limits import LONGEST_WAIT
from web.parsing import read_query
from web.permissions import IDENTIFY

_WAIT = "With If-None-Match: seconds to wait for a change, before answering 304."


class PublicQuery(msgspec.Struct):
    wait: Annotated[float, msgspec.Meta(ge=0, le=LONGEST_WAIT, description=_WAIT)] = 0


class PublicView(ApiView):
    """A handler sets `topics` to the news that may change its answer."""

    authentication_classes = ()
    permission_classes = (AllowAny,)
    topics: list[str]


def public_endpoint(handler: Handler) -> Handler:
    """Wrap `handler(self, query, **path)`, which returns a struct."""
    hints = get_type_hints(handler)

    @wraps(handler)
    def respond(view: PublicView, request: Any, **path: Any) -> HttpResponse:
        query = read_query(view.http_request, hints["query"])
        content = msgspec.json.encode(handler(view, query, **path))
        digest = hashlib.sha256(content).hexdigest()[:32]
        view.headers |= {"ETag": f'"{digest}"', "Cache-Control": "no-cache"}
        if digest not in request.META.get("HTTP_IF_NONE_MATCH", ""):  # a proxy may have added to the tag
            return HttpResponse(content, "application/json")
        view.wait_for(view.topics, query.wait)
        return HttpResponseNotModified()

    respond.endpoint = Endpoint(IDENTIFY, 200, None, hints["query"], hints["return"])  # type: ignore[attr-defined]
    return respond
