"""`kerflip` and `manage.py`."""

import gc
import io
import os
import sys
import tempfile
from contextlib import ExitStack

from django.core.management import execute_from_command_line

from eventlog.processes import give_way
from kerflip_api.terminal import never_wait_for_the_terminal


def _write_any_name() -> None:
    """Windows gives redirected output its legacy code page, which has no Ł."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def main() -> None:
    gc.set_threshold(100_000)  # or a third of each start goes on looking for garbage among the modules
    _write_any_name()
    if sys.argv[1:2] in (["serve"], ["worker"]):
        never_wait_for_the_terminal()
    os.environ["DJANGO_SETTINGS_MODULE"] = "kerflip_api.settings"
    if sys.argv[1:2] == ["backup"]:  # it runs during play, and holds no lock
        give_way()
    with ExitStack() as stack:
        if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
            # Before the settings load, so that a demo cannot so much as open the real data.
            folder = tempfile.TemporaryDirectory(prefix="kerflip-demo-", ignore_cleanup_errors=True)
            os.environ |= {"KERFLIP_DATA_DIR": stack.enter_context(folder), "DATABASE_URL": "", "REDIS_URL": ""}
        execute_from_command_line(sys.argv)
