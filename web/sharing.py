"""Drawing part of a live page once, for all the staff whose pages the same news has sent to fetch it."""

import hashlib
import re
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.cache import cache
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name

from web.pages import StaffRequest

ARRIVED_AT = "kerflip.arrived_at"  # in a request's META: `time.perf_counter()` before it joined any queue
_KEPT_SECONDS = 2
_TOKEN = 'name="csrfmiddlewaretoken" value="{}"'
_NO_TOKEN = "for-each-viewer"
_FORM_KEY = re.compile(r'(?<=name="form_key" value=")\w+')
_drawing_for_club = defaultdict[int, threading.Lock](threading.Lock)


class Edition(NamedTuple):
    """`content` differs whenever the part would. Viewers share only if their `audience` is equal."""

    audience: object
    content: object


@dataclass(frozen=True)
class _Drawing:
    begun_at: float
    content: object
    html: str


def draw_shared(
    request: StaffRequest, template: str, context: Callable[[], dict[str, Any]], edition: Callable[[], Edition]
) -> SafeString:
    """Only a live refresh shares, and only within one club, role, time zone and address.

    A drawing that began after the request arrived will do, whatever has changed since: news of that is on its way.
    """
    if "KerFlip-Live" not in request.headers:
        return render_to_string(template, context(), request)
    viewer = request.caller.club, request.user.role, get_current_timezone_name(), request.get_full_path()
    with _drawing_for_club[request.caller.club]:
        now = time.perf_counter()
        audience, content = edition()
        key = hashlib.sha256(repr((template, viewer, audience)).encode()).hexdigest()
        drawing = cache.get(key)
        if drawing is None or (drawing.content != content and drawing.begun_at <= request.META.get(ARRIVED_AT, now)):
            html = render_to_string(template, context() | {"csrf_token": _NO_TOKEN}, request)
            is_of_that_edition = edition().content == content  # otherwise it would be served if that one came back
            drawing = _Drawing(now, content if is_of_that_edition else None, html)
            cache.set(key, drawing, _KEPT_SECONDS)
    return _with_own_guards(request, drawing.html)


def _with_own_guards(request: StaffRequest, html: str) -> SafeString:
    html = html.replace(_TOKEN.format(_NO_TOKEN), _TOKEN.format(get_token(request)))
    return SafeString(_FORM_KEY.sub(lambda _: secrets.token_hex(12), html))
