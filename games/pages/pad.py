"""The score pad, served so that it opens again with no connection.

A service worker needs HTTPS, which a hall seldom has. So the page may be cached, and its files have addresses of their
own that change with their content, and may be cached for good.
"""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

PAGE_SECONDS = 24 * 3600
FILE_SECONDS = 365 * 24 * 3600

STYLES = (
    "kerflip/base.css",
    "kerflip/components.css",
    "games/play.css",
    "games/client.css",
    "games/pad.css",
    "games/typing.css",
)
ICON = "kerflip/icon.svg"
SCRIPT = "games/pad/pad.js"
_SHARED_SCRIPTS = ("kerflip/clock.js", "kerflip/keys.js", "kerflip/socket.js", "kerflip/vendor/preact.js")
_FOLDERS = {"games/client": "*.js", "games/pad": "*.js", "kerflip/vendor": "*.woff2"}
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def _static(name: str) -> Path:
    return Path(str(finders.find(name)))


@cache
def _contents() -> dict[str, bytes]:
    names = [*STYLES, ICON, *_SHARED_SCRIPTS]
    for folder, pattern in _FOLDERS.items():
        names += [f"{folder}/{path.name}" for path in sorted(_static(folder).glob(pattern))]
    return {name: _static(name).read_bytes() for name in names}


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_contents().values())).hexdigest()[:12]


def _address(name: str) -> str:
    return reverse("games:pad-file", args=[_version(), name])


@require_safe
@cache_control(max_age=PAGE_SECONDS)
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "icon": _address(ICON),
        "styles": [_address(name) for name in STYLES],
        "modules": [_address(name) for name in _contents() if name.endswith(".js")],
        "script": _address(SCRIPT),
    }
    return render(request, "games/pad.html", context)


@require_safe
def file(request: HttpRequest, version: str, name: str) -> HttpResponse:
    """A page from before an upgrade gets today's files, which must not be kept under its addresses."""
    if name not in _contents():
        raise Http404
    response = HttpResponse(_contents()[name], content_type=_TYPES[Path(name).suffix])
    if version == _version():
        patch_cache_control(response, max_age=FILE_SECONDS, immutable=True)
    return response


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """The list of files comes first, so a browser installs the worker afresh whenever one of them changes."""
    pad = reverse("games:pad")
    manifest = {"version": _version(), "page": pad, "files": [_address(name) for name in _contents()]}
    script = f"const MANIFEST = {json.dumps(manifest)};\n{_static('games/pad-worker.js').read_text()}"
    return HttpResponse(script, content_type=_TYPES[".js"], headers={"Service-Worker-Allowed": pad})
