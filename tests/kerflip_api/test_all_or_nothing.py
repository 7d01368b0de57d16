"""`kill -9` at any point of an upgrade or a restore leaves the club as it was, or as it was to be."""

import os
import random
import signal
import subprocess
import sys
from zipfile import ZipFile

import pytest
from django.db import connection, transaction

from clubs.models import Club
from eventlog.models import StoredEvent
from kerflip_api.storage.archives import read_manifest
from kerflip_api.storage.restoring import _drop_tables, _load_all
from kerflip_api.storage.upgrading import migrate
from kerflip_api.storage.versions import stored_version
from tests.support.server import ROOT, Server

PINNED = ROOT / "tests/data/release-1/backup.zip"
KILLS = int(os.environ.get("KILLS", "2"))

pytestmark = [pytest.mark.both_databases, pytest.mark.skipif(sys.platform == "win32", reason="It needs SIGKILL.")]


def run_until(server, point, *command):
    program = [sys.executable, ROOT / "tests/support/killing.py", str(point), *command]
    return subprocess.run(program, env=server.environment, capture_output=True, text=True, timeout=120)


def kill_at(server, point, *command):
    done = run_until(server, point, *command)
    assert done.returncode == -signal.SIGKILL, (point, done.stderr)


def statements_of(server, *command):
    done = run_until(server, "never", *command)
    assert done.returncode == 0, done.stderr
    return int(done.stdout.split()[-1])


def seeded_points(last):
    """One from each stretch of the statements up to `last`."""
    chance = random.Random(26)
    return [chance.randint(1 + last * part // KILLS, last * (part + 1) // KILLS) for part in range(KILLS)]


def contents():
    hashes = list(StoredEvent.objects.order_by("pk").values_list("hash", flat=True))
    return stored_version(), sorted(connection.introspection.table_names()), hashes


def install_the_first_release(server):
    """Its database and its keys, as that release left them."""

    def load():
        with connection.constraint_checks_disabled(), transaction.atomic():
            _drop_tables()
            migrate(manifest.migrations)
            _load_all(archive, manifest)

    with ZipFile(PINNED) as archive:
        manifest = read_manifest(archive)
        server.data.mkdir()
        (server.data / "secret.key").write_text(manifest.keys.secret)
        (server.data / "signing.key").write_text(manifest.keys.signing)
        server.inside(load)


def test_a_killed_upgrade_changes_nothing_or_everything(own_server, tmp_path):
    with Server(tmp_path / "trial") as trial:
        install_the_first_release(trial)
        statements = statements_of(trial, "confirmaccess")
        upgraded = trial.inside(contents)
    install_the_first_release(own_server)
    before = own_server.inside(contents)
    assert before != upgraded
    for point in seeded_points(statements - 20):
        kill_at(own_server, point, "confirmaccess")
        assert own_server.inside(contents) in (before, upgraded), point
    own_server.run("verify")
    assert own_server.inside(contents) == upgraded


def test_a_killed_restore_leaves_the_old_club_or_the_new_one_with_its_keys_and_its_hold(own_server, tmp_path):
    restore = ("restore", str(PINNED), "--replace")
    with Server(tmp_path / "trial") as trial:
        trial.new_club("hilltop")
        trial.run("confirmaccess")
        statements = statements_of(trial, *restore)
    own_server.new_club("hilltop")
    own_server.run("confirmaccess")
    before = own_server.inside(contents)
    for point in (*seeded_points(statements - 20), statements - 10):
        kill_at(own_server, point, *restore)
        assert own_server.inside(contents) == before, point
    own_server.run("verify")

    kill_at(own_server, "write signing.key", *restore)
    kill_at(own_server, "delete incoming.key", "verify")
    own_server.run("verify")
    assert own_server.inside(lambda: Club.objects.get().slug) == "harbour"
    last_two = own_server.inside(lambda: list(StoredEvent.objects.order_by("-pk").values_list("type", flat=True)[:2]))
    assert last_two == ["access_held", "backup_restored"]
