import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.support.server import ROOT, Server, required


def test_the_readmes_example_works_as_printed(own_server):
    required(shutil.which("curl"), "curl")
    own_server.start()
    script = re.search(r"## A round with curl.*?```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    script = script.replace("127.0.0.1:8000", f"127.0.0.1:{own_server.port}").replace(
        ".venv/bin/python", sys.executable
    )
    done = subprocess.run(
        ["sh", "-e"], input=script, cwd=ROOT, env=own_server.environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert [seat["points"] for seat in json.loads(done.stdout.splitlines()[-1])["seats"]] == [40, 35]


def test_a_mistake_on_the_command_line_is_one_clear_line(own_server):
    own_server.run("adduser", "Ravi", "--club", "harbour", "--role", "referee")
    again = own_server.run("adduser", "RAVI", "--club", "harbour", "--role", "viewer", check=False)
    nobody = own_server.run("token", "Rosa", "--club", "harbour", check=False)
    assert (again.returncode, again.stderr) == (1, "CommandError: Harbour already has someone called RAVI.\n")
    assert (nobody.returncode, nobody.stdout) == (1, "")
    assert "nobody called Rosa" in nobody.stderr


def test_verify_exits_1_naming_the_event_with_one_byte_changed(tmp_path):
    with Server(tmp_path, postgresql="") as server:
        game = server.start().new_club().game().called().play("scores", seat=1)
        server.run("verify")
        with closing(sqlite3.connect(tmp_path / "data" / "kerflip.sqlite3")) as database, database:
            database.execute("DROP TRIGGER events_no_update")
            database.execute("UPDATE events SET data = replace(data, '40', '90') WHERE type = 'word_scored'")
        done = server.run("verify", check=False)
    assert done.returncode == 1
    assert f"Event 7 of stream {game.id}" in done.stderr
