import shutil
import sqlite3
import stat
import zipfile
from contextlib import closing

import pytest

from kerflip_api.storage.backups import back_up_in_own_process
from tests.support.load import Load, whole_log
from tests.support.server import ROOT, Server, eventually, postgresql_url

pytestmark = pytest.mark.server
PINNED = ROOT / "tests/data/release-1/backup.zip"


@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_backup_taken_under_load_restores_and_verifies(own_server, tmp_path, target):
    database, file = postgresql_url() if target == "postgresql" else "", tmp_path / "backup.zip"
    club = own_server.start().new_club()
    online = club.game(mode="online", rules={"drop_seconds": 0})
    with Load(club) as load:
        eventually(lambda: load.count > 100)
        safe = {game: len(events) for game, events in load.acknowledged.items()}
        own_server.run("backup", str(file))
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with Server(tmp_path / "spare", database) as spare:
        spare.run("restore", str(file))
        spare.run("confirmaccess", "--yes")
        spare.start()
        for game, acknowledged in load.acknowledged.items():
            restored = whole_log(spare.client(game.tokens["table"]), game)
            assert len(restored) >= safe[game] and restored == acknowledged[: len(restored)]
        for token in online.tokens["seats"]:  # the seed came too, or there could be no deal
            dealt = spare.client(token).post(f"{online.path}/draws").json()["game"]
        assert dealt["board"]
        assert spare.client(club.tokens["referee"]).get("/club").json() == club.client().get("/club").json()
        spare.run("verify")
        spare.stop()
        assert "already holds a club" in spare.run("restore", str(file), check=False).stderr


def test_a_damaged_backup_restores_nothing(own_server, tmp_path):
    with zipfile.ZipFile(PINNED) as whole, zipfile.ZipFile(tmp_path / "cut.zip", "w") as cut:
        for name in whole.namelist():
            cut.writestr(name, whole.read(name)[: -9 if name == "games.gamerow.jsonl" else None])
    (tmp_path / "notes.txt").write_text("Not a backup")
    for file in ("cut.zip", "notes.txt"):
        assert "damaged, or is no backup" in own_server.run("restore", file, check=False).stderr
    assert "Verified 0 events" in own_server.run("verify").stdout
    shutil.copy(ROOT / "tests/data/rosters/workbook.xlsx", tmp_path)
    own_server.new_club()
    assert "left alone" in own_server.run("backup", "workbook.xlsx", check=False).stderr


def test_serve_backs_up_before_it_migrates_and_refuses_newer_data(tmp_path):
    with Server(tmp_path, postgresql="") as server:
        token = server.new_club().tokens["referee"]
        server.run("migrate", "tournaments", "zero")
        server.start().stop()
        [backup] = (tmp_path / "data/backups").glob("before-upgrade-*.zip")
        with closing(sqlite3.connect(tmp_path / "data" / "kerflip.sqlite3")) as database, database:
            database.execute("INSERT INTO django_migrations VALUES (999, 'games', '9999_future', '2099-01-01')")
        assert "written by a newer KerFlip Referee" in server.run("serve", "--port", "0", check=False).stderr
    with Server(tmp_path / "spare") as spare:
        spare.run("restore", str(backup))
        spare.run("confirmaccess", "--yes")
        assert spare.start().client(token).get("/tournaments").json()["results"] == []


def test_another_laptop_takes_over_from_the_second_folder(own_server, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    game = own_server.start().new_club().game().called()
    own_server.stop()
    own_server.start("--backup-to", str(stick))
    [file] = eventually(lambda: list(stick.glob("*.zip")), 60)
    own_server.stop(kill=True)
    with Server(tmp_path / "spare") as spare:
        spare.run("restore", str(file))
        scored = spare.start().client(game.tokens["table"]).post(f"{game.path}/scores", json={"seat": 1})
        assert scored.json()["game"]["seats"][0]["points"] == 40


def test_a_backup_that_runs_out_of_time_is_stopped_and_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr("kerflip_api.storage.backups.MOST_MINUTES", 0)
    assert back_up_in_own_process(tmp_path / "late.zip").startswith("It was stopped after 0 minutes.")
    assert not (tmp_path / "late.zip").exists()
