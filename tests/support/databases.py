"""A live server's database, as a test reaches it from its own process."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import environ
from django.db import connections
from django.db.utils import load_backend

ROOT = Path(__file__).resolve().parents[2]


@cache
def migrated_sqlite():
    """An empty database at today's version. It is kept between runs, under the hash of what shapes it."""
    migrations = [*ROOT.glob("[!.]*/migrations/*.py"), *ROOT.glob("[!.]*/*/migrations/*.py")]
    sources = [*sorted(migrations), ROOT / "eventlog/triggers.py", ROOT / "requirements.txt"]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    kept = ROOT / ".pytest_cache" / f"migrated-{digest[:16]}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            environment = os.environ | {"KERFLIP_DATA_DIR": folder, "DATABASE_URL": ""}
            command = [sys.executable, ROOT / "manage.py", "migrate", "--skip-checks", "--verbosity", "0"]
            subprocess.run(command, env=environment, check=True)
            Path(folder, "kerflip.sqlite3").replace(kept)
    return kept


def copy_migrated_sqlite(path):
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    shutil.copy(migrated_sqlite(), path)


def _connect(url):
    chosen = environ.Env.db_url_config(url)
    if "sqlite" in chosen["ENGINE"]:
        chosen["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA wal_autocheckpoint=0",
        }
    database = connections.configure_settings({"default": chosen})["default"]

    class Unguarded(load_backend(database["ENGINE"]).DatabaseWrapper):
        def ensure_connection(self):
            """pytest-django bars it, to guard its own database."""
            if self.connection is None:
                self.connect()

    return Unguarded(database)


def call_on_database(url, work):
    """Django keeps its connections by thread, so a new thread leaves the test's own database alone."""

    def call():
        connections["default"] = _connect(url)
        try:
            return work()
        finally:
            connections["default"].close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(call).result()
