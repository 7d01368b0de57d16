"""`serve --reload`, for working on the code: a new server on each change, and tracebacks in its answers."""

import os
import signal
import subprocess
import sys
import traceback
from contextlib import suppress
from pathlib import Path

import watchfiles
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from kerflip_api.server.running import on_every_stop
from web import errors

_CHILD = "KERFLIP_RELOADED"


def is_reloaded() -> bool:
    return _CHILD in os.environ


def serve_again_on_each_change() -> None:
    """A server that fails to start leaves its traceback on the terminal, and the next change tries again."""
    on_every_stop(signal.default_int_handler)
    names = {app.partition(".")[0] for app in settings.INSTALLED_APPS}
    folders = [settings.PACKAGE.parent / name for name in ("templates", *names)]
    changes = watchfiles.watch(*filter(Path.is_dir, folders))
    with suppress(KeyboardInterrupt):
        while True:
            with subprocess.Popen([sys.executable, *sys.orig_argv[1:]], env=os.environ | {_CHILD: "1"}) as server:
                try:
                    next(changes)
                finally:
                    server.terminate()


def server_error(request: HttpRequest) -> HttpResponse:
    if not is_reloaded():
        return errors.server_error(request)
    if errors.is_for_api(request) or errors.sent_by_script(request):
        return errors.error_response(request, 500, "server_error", traceback.format_exc())
    return HttpResponse(traceback.format_exc(), "text/plain; charset=utf-8", 500)
