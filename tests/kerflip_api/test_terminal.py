"""A server in a real terminal, which is paused or closed."""

import os
import signal
import subprocess
import threading
import zipfile

import httpx
import pytest

from kerflip_api.server import console
from tests.support.server import eventually, free_port

termios = pytest.importorskip("termios")
pytestmark = pytest.mark.server


def is_up(server):
    try:
        return server.health()["database"] == "ok"
    except httpx.TransportError:
        return False


def serve_in_a_terminal(server, *options):
    """Returns the terminal's two ends: the window's, and the program's."""
    import fcntl

    def take_the_terminal():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)

    window, line = os.openpty()
    port = free_port()
    server.url = f"http://127.0.0.1:{port}"
    server.process = subprocess.Popen(
        [*server.program, "serve", "--port", str(port), *options],
        env=server.environment | {"KERFLIP_LOG_REQUESTS": "1"},
        stdin=line,
        stdout=line,
        stderr=line,
        start_new_session=True,
        preexec_fn=take_the_terminal,
    )
    eventually(lambda: is_up(server), 90)
    return window, line


def test_a_paused_terminal_stops_no_table_and_loses_no_line(own_server):
    club = own_server.new_club()
    window, line = serve_in_a_terminal(own_server)
    termios.tcflow(line, termios.TCOOFF)
    game = club.game().called()
    termios.tcflow(line, termios.TCOON)
    shown = b""
    while f"{game.id}/calls' 201".encode() not in shown:
        shown += os.read(window, 4096)

    termios.tcflow(line, termios.TCOOFF)
    own_server.process.terminate()
    assert own_server.process.wait(60) == 0
    os.close(window)
    os.close(line)


def test_closing_the_terminal_leaves_a_last_backup(own_server, tmp_path):
    club = own_server.new_club()
    window, line = serve_in_a_terminal(own_server, "--backup-to", str(tmp_path))
    os.close(line)
    eventually(lambda: list(tmp_path.glob("*.zip")), 60)
    game = club.game().called()
    os.close(window)
    assert own_server.process.wait(60) == 0
    for folder in (tmp_path, own_server.data / "backups"):
        with zipfile.ZipFile(max(folder.glob("*.zip"))) as backup:
            assert backup.read("eventlog.storedevent.jsonl").count(game.id.encode()) >= 4


def test_windows_is_kept_waiting_when_its_console_closes_and_not_on_ctrl_c():
    stopped = threading.Event()
    assert console.handle_console_event(0, stopped.set) is False
    assert not stopped.is_set()
    closing = threading.Thread(target=console.handle_console_event, args=[2, stopped.set], daemon=True)
    closing.start()
    assert stopped.wait(20)
    closing.join(0.1)
    assert closing.is_alive()
