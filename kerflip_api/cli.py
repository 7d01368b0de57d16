"""`kerflip` and `manage.py`."""

import argparse
import gc
import io
import os
import sys
import tempfile
from contextlib import ExitStack

from django.core.management import execute_from_command_line

from kerflip_api.data_folder import has_keys
from kerflip_api.terminal import never_wait_for_the_terminal


def _write_any_name() -> None:
    """Windows gives redirected output its legacy code page, which has no Ł."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def _verifies_a_file() -> bool:
    if sys.argv[1:2] != ["verify"]:
        return False
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("file", nargs="?")
    for option in (["--key"], ["--words"], ["--verbosity", "-v"], ["--settings"], ["--pythonpath"]):
        parser.add_argument(*option, nargs="?")
    return parser.parse_known_args(sys.argv[2:])[0].file is not None


def _needs_no_data() -> bool:
    """A demo must not so much as open the real data, and checking a file must not start a club."""
    is_demo = sys.argv[1:2] == ["serve"] and "--demo" in sys.argv
    return is_demo or (_verifies_a_file() and not has_keys())


def main() -> None:
    gc.set_threshold(100_000)  # or a third of each start goes on looking for garbage among the modules
    _write_any_name()
    if sys.argv[1:2] in (["serve"], ["worker"]):
        never_wait_for_the_terminal()
    os.environ["DJANGO_SETTINGS_MODULE"] = "kerflip_api.settings"
    with ExitStack() as stack:
        if _needs_no_data():  # before the settings load, which make the folder and its keys
            folder = tempfile.TemporaryDirectory(prefix="kerflip-demo-", ignore_cleanup_errors=True)
            os.environ |= {"KERFLIP_DATA_DIR": stack.enter_context(folder), "DATABASE_URL": "", "REDIS_URL": ""}
        execute_from_command_line(sys.argv)
