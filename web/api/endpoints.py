"""The base of every route. A handler's annotations say what it takes and gives, for parsing and for the schema."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Generic, TypeVar, get_type_hints

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request
from rest_framework.views import APIView

from clubs.callers import Caller, caller_of_person, caller_of_token
from clubs.models import Person
from clubs.roles import Role
from eventlog.receipts import once
from eventlog.refusals import Malformed, Missing, Unauthenticated
from web import throttling
from web.parsing import Upload, body_of, idempotency_key, read_json, read_query

T = TypeVar("T")
WAIT_HEADER = "KerFlip-Wait"  # never leaves the server: it asks the long-poll layer to try again on news


class Page(msgspec.Struct, Generic[T]):
    results: list[T]
    next: str | None = None


class Nothing(msgspec.Struct, forbid_unknown_fields=True):
    """An empty body."""


def next_url(request: Request, **changes: object) -> str:
    query = request.query_params.copy()
    for name, value in changes.items():
        query[name] = str(value)
    return request.build_absolute_uri(f"{request.path}?{query.urlencode()}")


def found(rows: Iterable[T]) -> T:
    """The first row of a query that is already narrowed to the caller's club."""
    for row in rows:
        return row
    raise Missing("not_found", "The club has no such thing.")


class CallerAuthentication(BaseAuthentication):
    """A bearer token, or else the session of a signed-in page, whose writes need its CSRF token."""

    def authenticate(self, request: Request) -> tuple[Person | None, Caller]:
        if header := request.META.get("HTTP_AUTHORIZATION"):
            scheme, _, secret = header.strip().partition(" ")
            if scheme.lower() != "bearer":
                raise Unauthenticated("bad_token", "Send the token as `Authorization: Bearer TOKEN`.")
            return None, caller_of_token(secret.strip())
        person = request._request.user
        if not isinstance(person, Person):
            raise Unauthenticated("no_token", "Send a token as `Authorization: Bearer TOKEN`.")
        SessionAuthentication().enforce_csrf(request._request)  # type: ignore[arg-type]
        return person, caller_of_person(person)


class _AlwaysJson(BaseContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class ApiView(APIView):
    authentication_classes = (CallerAuthentication,)
    content_negotiation_class = _AlwaysJson
    metadata_class = None
    dry_run = False  # when set, a POST answers 200, since it made nothing

    def wait_for(self, topic: str, seconds: float) -> None:
        """Hold this empty answer back until the topic has news, or the time is up."""
        if seconds:
            self.headers[WAIT_HEADER] = f"{seconds} {topic}"


@dataclass(frozen=True)
class Endpoint:
    """`role` is the least that may call it; with None, tables and seats may too."""

    role: Role | None
    status: int
    body: Any
    query: Any
    answer: Any


Handler = Callable[..., Any]
Finish = Callable[[Any, Caller, dict[str, Any]], None]


def endpoint(
    role: Role | None, status: int = 200, finish: Finish | None = None, answer: Any = None
) -> Callable[[Handler], Handler]:
    """Wrap `handler(self, caller, body=…, query=…, **path)`, which returns a struct or a whole response.

    A POST honours Idempotency-Key, so its answer is stored. `finish(view, caller, answer)` runs on the first
    answer and on each repeat, to add what must not be stored, such as a token; `answer` is then the whole type.
    """

    def decorate(handler: Handler) -> Handler:
        hints = get_type_hints(handler)
        spec = Endpoint(role, status, hints.get("body"), hints.get("query"), answer or hints["return"])

        @wraps(handler)
        def view(self: ApiView, request: Request, **path: Any) -> HttpResponseBase:
            caller = request.auth
            assert isinstance(caller, Caller)
            throttling.by_token.take(caller.credential, settings.RATE_PER_TOKEN)
            if role:
                caller.require(role)
            arguments, sent = _arguments(spec, request._request)
            key = idempotency_key(request._request) if request.method == "POST" else None
            if key:
                asked = request.get_full_path().encode() + b"\n" + sent
                content, repeated = once(
                    caller.club,
                    caller.credential,
                    key,
                    asked,
                    lambda: msgspec.json.encode(handler(self, caller, **arguments, **path)),
                )
                if repeated:
                    self.headers["Idempotent-Replayed"] = "true"
            else:
                result = handler(self, caller, **arguments, **path)
                if isinstance(result, HttpResponseBase):
                    return result
                content = msgspec.json.encode(result)
            if finish:
                fields = msgspec.json.decode(content)
                finish(self, caller, fields)
                content = msgspec.json.encode(fields)
            return HttpResponse(
                content, "application/json", 200 if self.dry_run else status, headers={"Cache-Control": "no-store"}
            )

        view.endpoint = spec  # type: ignore[attr-defined]
        return view

    return decorate


def _arguments(spec: Endpoint, request: HttpRequest) -> tuple[dict[str, Any], bytes]:
    """The handler's `query` and `body`, and bytes that are the same whenever the body means the same."""
    arguments = {"query": read_query(request, spec.query)} if spec.query else {}
    if spec.body is None:
        return arguments, b""
    if isinstance(spec.body, type) and issubclass(spec.body, Upload):
        upload = spec.body.of(request)
        if unknown := request.POST.keys() - set(upload.text_fields):
            raise Malformed("malformed", f"The form has an unknown field `{min(unknown)[:40]}`.")
        return arguments | {"body": upload}, upload.fingerprint()
    body = read_json(body_of(request), spec.body)
    return arguments | {"body": body}, msgspec.json.encode(body, order="sorted")
