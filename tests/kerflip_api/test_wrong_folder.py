"""A command in the wrong data folder, or given a file that is not what it seems, harms nothing."""

import io
import shutil
import subprocess
import tracemalloc
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import pytest

from eventlog.refusals import BadValue
from kerflip_api.storage.archives import LONGEST_ROW, batches_of
from kerflip_api.storage.keys import Keys, fit_the_database, own_keys
from kerflip_api.storage.restoring import restore
from tests.support.server import ROOT, Server, postgresql_url, required
from tests.support.tournament import ApiTournament

PINNED = ROOT / "tests/data/release-1/backup.zip"


@pytest.mark.server
def test_a_backup_from_an_empty_folder_another_club_or_a_stale_copy_leaves_the_good_file(tmp_path):
    file = tmp_path / "club.zip"
    with Server(tmp_path / "right", postgresql="") as right, Server(tmp_path / "wrong", postgresql="") as wrong:
        right.new_club("harbour")
        shutil.copytree(right.data, tmp_path / "stale")
        right.run("adduser", "Nia", "--club", "harbour", "--role", "referee")
        right.run("backup", str(file))
        good = file.read_bytes()
        assert "There is no club in" in wrong.run("backup", str(file), check=False).stderr
        wrong.run("adduser", "Dee", "--club", "harbour", "--role", "director")
        assert "another club's backup" in wrong.run("backup", str(file), check=False).stderr
        wrong.environment["KERFLIP_DATA_DIR"] = str(tmp_path / "stale")
        assert "holds later play" in wrong.run("backup", str(file), check=False).stderr
        assert file.read_bytes() == good


@pytest.mark.server
def test_postgresql_refuses_another_folders_keys_until_it_has_its_own_from_a_backup(tmp_path):
    with Server(tmp_path, postgresql_url(), REDIS_URL="") as server:
        game = server.start().new_club().game()
        server.run("backup", "good.zip")
        server.stop()
        server.environment["KERFLIP_DATA_DIR"] = str(tmp_path / "elsewhere")
        for command in (("serve", "--port", "0"), ("backup", "bad.zip")):
            assert "are not this database's" in server.run(*command, check=False).stderr
        assert not (tmp_path / "bad.zip").exists()
        assert "no backup of this database" in server.run("adoptkeys", str(PINNED), check=False).stderr
        server.run("adoptkeys", "good.zip")
        assert server.start().client(game.tokens["table"]).get(game.path).status_code == 200
        server.stop()
        server.environment["KERFLIP_DATA_DIR"] = str(tmp_path / "with-no-backup")
        server.run("adoptkeys", "--new")
        assert server.start().client(game.tokens["table"]).get(game.path).status_code == 401


def test_a_database_with_no_fingerprint_yet_knows_its_keys_by_its_signed_results(club):
    ApiTournament(club, players=2).play_round()
    assert fit_the_database(own_keys())
    assert not fit_the_database(Keys("another", "ab" * 32))


def test_git_ignores_backups_and_keys_but_not_the_pinned_ones():
    required(shutil.which("git") and (ROOT / ".git").exists(), "a Git checkout")
    names = ["club.zip", "data/backups/automatic-20270109-190411.zip", "data/secret.key", "data/kerflip.sqlite3-wal"]
    command = ["git", "check-ignore", "--no-index", *names, "tests/data/release-3/backup.zip"]
    assert subprocess.check_output(command, cwd=ROOT, text=True).split() == names


def with_one_long_line(megabytes):
    file = io.BytesIO()
    with ZipFile(PINNED) as pinned, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name in set(pinned.namelist()) - {"clubs.club.jsonl"}:
            archive.writestr(name, pinned.read(name))
        with archive.open("clubs.club.jsonl", "w") as member:
            for _ in range(megabytes):
                member.write(b" " * 2**20)
    return file


def test_a_small_file_that_unpacks_to_600_megabytes_is_refused_unread():
    file = with_one_long_line(600)
    tracemalloc.start()
    try:
        with pytest.raises(BadValue, match="unpacks to over 100 times its size"):
            restore(file, "club.zip")
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


def test_no_row_is_read_beyond_the_longest():
    with ZipFile(with_one_long_line(LONGEST_ROW // 2**20 + 1)) as archive, pytest.raises(BadZipFile, match="64 MB"):
        next(batches_of(archive, "clubs.club"))
