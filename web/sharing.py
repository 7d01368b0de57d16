"""Drawing part of a live page once, for all the staff whose pages the same news has sent to fetch it."""

import hashlib
import re
import secrets
from collections.abc import Callable
from typing import Any

from django.core.cache import cache
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name

from web.pages import StaffRequest

_KEPT_SECONDS = 2
_TOKEN = 'name="csrfmiddlewaretoken" value="{}"'
_NO_TOKEN = "for-each-viewer"
_FORM_KEY = re.compile(r'(?<=name="form_key" value=")\w+')


def draw_shared(
    request: StaffRequest, template: str, context: Callable[[], dict[str, Any]], edition: Callable[[], object]
) -> SafeString:
    """`edition` must differ whenever the part would, for viewers of one club, role, time zone and address.

    Only a live refresh shares. Each viewer's forms get their own guards.
    """
    if "KerFlip-Live" not in request.headers:
        return render_to_string(template, context(), request)
    viewer = request.caller.club, request.user.role, get_current_timezone_name(), request.get_full_path()
    key = hashlib.sha256(repr((template, viewer, edition())).encode()).hexdigest()
    html = cache.get(key)
    if html is None:
        html = render_to_string(template, context() | {"csrf_token": _NO_TOKEN}, request)
        cache.set(key, html, _KEPT_SECONDS)
    html = html.replace(_TOKEN.format(_NO_TOKEN), _TOKEN.format(get_token(request)))
    return SafeString(_FORM_KEY.sub(lambda _: secrets.token_hex(12), html))
