"""A smoke test of a whole server on each database. scripts/try-lowest-versions runs it."""

import json
from contextlib import ExitStack

import pytest

from tests.support.server import OwnRedis, Server, eventually, postgresql_url

IMPORT_EVERYTHING = """
import importlib, pkgutil
for package in "eventlog clubs web games tournaments results referee office kerflip_api".split():
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
"""


@pytest.fixture(params=["SQLite", "PostgreSQL and Redis"])
def server(request, tmp_path):
    with ExitStack() as stack:
        if request.param == "SQLite":
            server = Server(tmp_path, "", REDIS_URL="")
        else:
            server = Server(tmp_path, postgresql_url(), REDIS_URL=stack.enter_context(OwnRedis()).url)
        yield stack.enter_context(server).start(migrated=False)


def test_a_game_is_played_watched_and_backed_up(server):
    club = server.new_club()
    game = club.game().called()
    with server.socket(f"/ws/v1{game.path}", game.tokens["table"]) as socket:
        assert "now" in json.loads(socket.recv(20))
        game.play("summonses", seat=1)
        assert "referee_summoned" in socket.recv(20)
    pages = club.signed_in("Dee")
    for path in ("/desk", "/audit", game.path):
        assert pages.get(path).status_code == 200
    eventually(lambda: set(server.health().values()) == {"ok"})
    server.run("backup", "club.zip")
    server.run("verify")
    server.run("shell", "--no-imports", "-c", IMPORT_EVERYTHING)
    assert "Traceback" not in server.output
