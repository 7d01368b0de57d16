"""Windows' folders, laid out in a temporary one."""

import errno
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest
from filelock import FileLock

from kerflip_api import data_folder, old_folders

PLAIN = "kerflip"
STORE = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/kerflip"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.delenv("KERFLIP_DATA_DIR")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda: tmp_path / "AppData/Local")
    for module in (data_folder, old_folders):
        monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(module.sys) | {"platform": "win32", "stderr": None}))
    return tmp_path


def old_club(home, place, events):
    folder = home / "AppData/Local" / place
    folder.mkdir(parents=True)
    (folder / "secret.key").write_text(f"key of {events}")
    with closing(sqlite3.connect(folder / "kerflip.sqlite3")) as database, database:
        database.execute("CREATE TABLE events (id)")
        database.executemany("INSERT INTO events VALUES (?)", [[number] for number in range(events)])
    return folder


def start():
    old_folders.move_old_folders()
    return data_folder.data_folder()


def contents(folder):
    return [(folder / name).read_bytes() for name in ("secret.key", "kerflip.sqlite3")]


def test_a_new_club_is_kept_outside_app_data(home):
    assert start() == home / "kerflip-data"
    assert [each.name for each in home.iterdir()] == ["kerflip-data"]


@pytest.mark.parametrize("place", [PLAIN, STORE])
def test_an_old_club_moves_once(home, place):
    old = old_club(home, place, 3)
    before = contents(old)
    assert contents(start()) == before
    assert not old.exists()
    assert contents(start()) == before


def test_the_real_club_wins_over_the_empty_one_that_another_python_opened(home, capsys):
    empty, real = contents(old_club(home, PLAIN, 0)), contents(old_club(home, STORE, 9))
    assert contents(start()) == real
    assert contents(home / "kerflip-data-2") == empty
    assert "swap the two folders' names" in capsys.readouterr().out


def test_a_club_in_the_new_folder_is_never_replaced(home):
    old_club(home, PLAIN, 1)
    in_use = contents(start())
    late = contents(old_club(home, STORE, 9))
    assert contents(start()) == in_use
    assert contents(home / "kerflip-data-2") == late


def test_a_named_folder_moves_nothing(home, monkeypatch):
    old = old_club(home, PLAIN, 1)
    monkeypatch.setenv("KERFLIP_DATA_DIR", str(old))
    assert start() == old
    assert (old / "secret.key").exists()


def test_a_club_that_is_being_served_stays_and_no_empty_one_opens(home):
    old = old_club(home, STORE, 3)
    with FileLock(old / "owner.lock"), pytest.raises(SystemExit, match="Stop any other KerFlip"):
        start()
    assert (old / "secret.key").exists()
    assert not (home / "kerflip-data").exists()


def test_a_move_to_another_disk_is_whole_or_not_at_all(home, monkeypatch):
    old = old_club(home, STORE, 3)
    before, replace = contents(old), Path.replace

    def within_one_disk(source, target):
        if source == old:
            raise OSError(errno.EXDEV, "Another disk")
        return replace(source, target)

    def fill_the_disk(source, target):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(Path, "replace", within_one_disk)
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="No space left"):
        patch.setattr(shutil, "copyfileobj", fill_the_disk)
        start()
    assert contents(old) == before
    assert not list(home.glob("kerflip-data*"))
    assert contents(start()) == before
    assert not old.exists()
