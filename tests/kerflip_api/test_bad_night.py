"""Stopping, starting twice, and disks that fill up or are pulled out."""

import shutil
import signal
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest

from eventlog import store
from eventlog.jobs import JOBS, every
from eventlog.models import Receipt
from tests.support.disks import SmallDisk
from tests.support.server import ROOT, Server, eventually, free_port


def events_in(backup):
    with zipfile.ZipFile(backup) as archive:
        return archive.read("eventlog.storedevent.jsonl").count(b"\n")


@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_a_stop_answers_long_polls_and_leaves_a_last_backup_of_everything(own_server, tmp_path, stop):
    own_server.environment["KERFLIP_LOG_REQUESTS"] = "1"
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup, the server would rightly ignore it
    club = own_server.start("--backup-to", str(tmp_path)).new_club()
    signal.signal(signal.SIGHUP, inherited)
    assert "on the same disk as the data" in own_server.output
    club.game().called()
    cursor = club.client().get("/events", params={"after": "now"}).json()["cursor"]
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(club.client().get, "/events", params={"after": cursor, "wait": 25})
        eventually(lambda: own_server.output.count("'/api/v1/events' 200") > 1)
        own_server.process.send_signal(getattr(signal, stop))
        assert waiting.result().json()["results"] == []
    assert own_server.process.wait(60) == 0
    assert "Traceback" not in own_server.output
    [backup] = tmp_path.glob("*.zip")
    assert events_in(backup) == cursor


def test_ctrl_c_pressed_again_and_again_still_leaves_the_last_backup(own_server, tmp_path):
    club = own_server.start("--backup-to", str(tmp_path)).new_club()
    [backup] = eventually(lambda: list(tmp_path.glob("*.zip")), 60)
    club.game().called()
    cursor = club.client().get("/events", params={"after": "now"}).json()["cursor"]

    def stops_on_one_more():
        own_server.process.send_signal(signal.SIGINT)
        return own_server.process.poll() is not None

    eventually(stops_on_one_more, 60)
    assert own_server.process.returncode == 0
    assert "Traceback" not in own_server.output
    assert events_in(backup) == cursor


def test_a_stick_that_is_pulled_out_and_leaves_its_folder_gets_a_warning_until_it_is_back(own_server, tmp_path):
    with SmallDisk(own_server, tmp_path / "stick", megabytes=16) as stick:
        club = own_server.start("--backup-to", str(tmp_path / "stick")).new_club()
        assert "same disk" not in own_server.output
        pages = club.signed_in("Dee")
        eventually(lambda: list(stick.path.glob("*.zip")), 60)
        stick.pull_out()
        eventually(lambda: "Is the stick plugged in?" in pages.get("/tables").text, 60)
        assert list((tmp_path / "stick").iterdir()) == []
        stick.plug_in()
        eventually(lambda: "Is the stick plugged in?" not in pages.get("/tables").text, 60)
        assert list(stick.path.glob("*.zip"))
        stick.pull_out()
        own_server.stop()
    assert own_server.process.returncode == 1
    assert "the last backup failed" in own_server.output


@pytest.mark.server
def test_a_disk_that_fills_is_warned_of_and_named_and_can_still_be_backed_up(tmp_path):
    with Server(tmp_path, postgresql="", REDIS_URL="") as server, SmallDisk(server, server.data, 16) as disk:
        server.data = disk.path
        server.start()
        link = server.run("adduser", "Dee", "--club", "harbour", "--role", "director").stdout.split()[-1]
        pages = httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True)
        pages.headers["X-CSRFToken"] = pages.get(link).cookies["csrftoken"]
        first_page = pages.post(link, data={"password": "ivory and orange", "again": "ivory and orange"})
        assert "before it is full" in first_page.text
        assert server.health()["disk"] == "low"

        disk.fill()
        health = pages.get("/healthz")
        assert (health.status_code, health.json()["disk"]) == (503, "full")
        assert "is full, so nothing can be saved" in pages.get("/tables").text
        signing_in = {"name": "Dee", "password": "ivory and orange", "csrfmiddlewaretoken": pages.cookies["csrftoken"]}
        pages.cookies.delete("sessionid")
        assert "disk is full" in pages.post("/sign-in", data=signing_in).text
        server.run("backup", str(tmp_path / "running.zip"))
        (disk.path / "filler").unlink()
        server.stop()
        disk.fill()
        server.run("backup", str(tmp_path / "stopped.zip"))
        for command in ("serve", "verify"):
            [refusal] = server.run(command, check=False).stderr.splitlines()
            assert f"The disk that holds {tmp_path / 'data'} is full" in refusal
    assert events_in(tmp_path / "running.zip") == events_in(tmp_path / "stopped.zip") == 4


@pytest.mark.server
def test_a_stopped_server_leaves_its_whole_database_in_one_file(tmp_path):
    with Server(tmp_path, postgresql="", REDIS_URL="") as server:
        server.start().new_club().game().called()
        server.stop()
        assert [each.name for each in server.data.glob("kerflip.sqlite3*")] == ["kerflip.sqlite3"]


@pytest.mark.server
def test_a_second_server_on_one_data_folder_is_refused_naming_the_first(tmp_path):
    with Server(tmp_path, postgresql="", REDIS_URL="") as server:
        server.start()
        first = f"in use by the server at {server.url} (process {server.process.pid})"
        assert first in server.run("serve", "--port", "0", check=False).stderr
        assert first in server.run("restore", str(ROOT / "tests/data/release-1/backup.zip"), check=False).stderr
        server.stop(kill=True)
        assert server.start().health()["database"] == "ok"


def test_a_job_forgets_old_receipts_while_the_server_runs(club):
    game = club.game()
    game.send("summonses", {"seat": 1}, Idempotency_Key="old")
    Receipt.objects.update(at=store.now() - timedelta(days=30, minutes=1))
    game.send("draws", {"tiles": "NOSEHRATIL"}, Idempotency_Key="new")
    [job] = [job for job in JOBS if job.__name__ == "delete_expired_keys"]
    job()
    assert Receipt.objects.get().at > store.now() - timedelta(days=1)


def test_a_slow_job_works_at_once_and_then_only_when_it_is_due(monkeypatch):
    ran = []
    job = every(60, lambda: ran.append(second))
    for second in (1000, 1030, 1061, 1062):
        monkeypatch.setattr("eventlog.jobs.time.monotonic", lambda second=second: second)
        job()
    assert ran == [1000, 1061]


def test_reload_serves_changed_code_and_shows_its_traceback(own_server, tmp_path):
    copy = tmp_path / "checkout"
    for package in ROOT.glob("*/__init__.py"):
        if package.parent.name not in ("tests", "benchmarks"):
            shutil.copytree(package.parent, copy / package.parent.name)
    shutil.copytree(ROOT / "templates", copy / "templates")
    own_server.program[-1] = shutil.copy(ROOT / "manage.py", copy)
    own_server.port = free_port()
    own_server.start("--reload")
    health = copy / "kerflip_api/server/health.py"
    health.write_text(health.read_text().replace("disk = disk_state()", "disk = 1 / 0"))
    eventually(lambda: own_server.output.count("is at") == 2, 60)
    answer = httpx.get(f"{own_server.url}/healthz", timeout=60, trust_env=False)
    assert answer.status_code == 500
    assert "disk = 1 / 0" in answer.text
    for starts, file in enumerate(["results/ratings/models.py", "templates/referee/desk.html"], start=3):
        (copy / file).write_text((copy / file).read_text() + "\n")
        eventually(lambda starts=starts: own_server.output.count("is at") == starts, 60)
    own_server.stop()
    with pytest.raises(httpx.ConnectError):
        httpx.get(own_server.url, trust_env=False)
