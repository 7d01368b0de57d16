"""Template tags for every page."""

import segno
from django import template
from django.utils.safestring import SafeString

from eventlog import store
from eventlog.facts import stamp

register = template.Library()
register.filter("stamp", stamp)


@register.filter
def minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


@register.simple_tag
def server_time() -> str:
    return stamp(store.now())


@register.simple_tag
def qr(url: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    return SafeString(code.svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr", title="QR code"))
