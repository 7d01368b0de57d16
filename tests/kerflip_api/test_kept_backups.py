"""Which of its own backups the server keeps."""

from datetime import timedelta
from zipfile import ZipFile

import msgspec
import pytest

from clubs.erasure import erase_name
from eventlog.facts import OPERATOR, stamp
from eventlog.store import now
from kerflip_api.storage.archives import FORMAT, Manifest
from kerflip_api.storage.kept import backups_in, delete_old_backups
from kerflip_api.storage.keys import Keys, own_keys


@pytest.fixture
def folder(club, tmp_path):
    return tmp_path


def plant(folder, kind, at, keys=None):
    path = folder / f"{kind}-{at:%Y%m%d-%H%M%S}.zip"
    with ZipFile(path, "w") as archive:
        archive.writestr("manifest.json", msgspec.json.encode(Manifest(FORMAT, stamp(at), [], {}, keys or own_keys())))
    return path


def tidy(folder):
    delete_old_backups(folder, backups_in(folder))
    return set(folder.iterdir())


def test_a_year_of_weekly_nights_leaves_the_last_hour_ten_nights_and_six_months(folder):
    first = now().replace(year=2025, month=1, day=1, hour=19, minute=0, second=0)
    for week in range(52):
        for step in range(8):
            plant(folder, "automatic", first + timedelta(weeks=week, minutes=10 * step))
        kept = tidy(folder)
    last_hour = [f"1224-{time}" for time in ("1920", "1930", "1940", "1950", "2000", "2010")]
    nights = ["1217", "1210", "1203", "1126", "1119", "1112", "1105", "1029", "1022"]
    months = ["0924", "0827", "0730"]
    expected = {*last_hour, *(f"{day}-2010" for day in nights + months)}
    assert {path.name for path in kept} == {f"automatic-2025{time}00.zip" for time in expected}


def test_five_backups_from_before_restores_stay(folder):
    planted = [plant(folder, "before-restore", now() - timedelta(days=days)) for days in range(7)]
    assert tidy(folder) == set(planted[:5])


def test_our_own_backups_lose_an_erased_name_after_thirty_days_and_nobody_elses_are_touched(club, folder, monkeypatch):
    today = now()
    earlier = today - timedelta(days=1)
    ours = {plant(folder, kind, earlier) for kind in ("automatic", "before-upgrade", "before-restore", "kerflip")}
    others = {plant(folder, "kerflip-backup", earlier)}
    others.add(plant(folder, "kerflip", earlier - timedelta(days=1), Keys("another", "ab" * 32)))
    erase_name(club.people["viewer"], OPERATOR)

    def after(days):
        monkeypatch.setattr("kerflip_api.storage.kept.now", lambda: today + timedelta(days=days))
        return tidy(folder)

    assert after(31) == ours | others  # they are all that the club has
    later = plant(folder, "automatic", today + timedelta(hours=1))
    assert after(29) == ours | others | {later}
    assert after(31) == others | {later}
