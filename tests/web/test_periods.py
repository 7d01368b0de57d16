"""`since` and `until` read the same on every route and page."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from eventlog import store
from web.periods import period

STARTED = datetime(2031, 3, 9, 23, 30, 15, 250_000, UTC)


@pytest.mark.parametrize(
    ("asked", "is_found"),
    [
        ({"since": "2031-03-09", "until": "2031-03-09"}, True),
        ({"until": "2031-03-08"}, False),
        ({"since": "2031-03-10"}, False),
        ({"since": "2031-03-09T23:30", "until": "2031-03-09T23:30"}, True),
        ({"until": "2031-03-09T23:29Z"}, False),
        ({"until": "2031-03-09T23:30:15Z"}, True),
        ({"until": "2031-03-09T23:30:14Z"}, False),
        ({"since": "2031-03-09T23:30:15.250Z", "until": "2031-03-09T23:30:15.250Z"}, True),
        ({"until": "2031-03-09T23:30:15.249Z"}, False),
        ({"until": "2031-03-10T08:30+09:00"}, True),
        ({"until": "2031-03-10T08:29+09:00"}, False),
        ({"since": "0001-01-01T00:00+09:00", "until": "9999-12-31"}, True),
    ],
)
def test_every_list_agrees_on_what_a_period_holds(club, monkeypatch, asked, is_found):
    monkeypatch.setattr(store, "now", lambda: STARTED)
    game = club.game()
    pages = club.signed_in("viewer")
    answers = [
        club.viewer.get("/games", **asked),
        club.viewer.get("/audit", kind="game_created", **asked),
        pages.get("/audit.csv", {"kind": "game_created", **asked}),
    ]
    assert [game.id in answer.getvalue().decode() for answer in answers] == [is_found] * 3
    assert ("Started a table game" in pages.get("/audit", asked).text) == is_found


def test_a_day_on_a_page_is_the_readers_and_stays_in_its_field(club, monkeypatch):
    monkeypatch.setattr(store, "now", lambda: STARTED)
    club.game()
    reader = club.signed_in("viewer")
    reader.cookies["zone"] = "Asia/Tokyo"
    page = reader.get("/audit", {"since": "2031-03-10", "until": "2031-03-10"}).text
    assert "Started a table game" in page and 'type="date" name="until" value="2031-03-10"' in page


def test_a_day_on_which_the_clocks_go_back_has_25_hours():
    with timezone.override("Europe/London"):
        start, end = period("2027-10-31", "2027-10-31")
    assert (start, end) == (datetime(2027, 10, 30, 23, tzinfo=UTC), datetime(2027, 11, 1, tzinfo=UTC))


@pytest.mark.parametrize("path", ["/games", "/audit"])
def test_what_is_no_date_is_refused_by_name(club, path):
    answer = club.viewer.get(path, until="2027-02-30")
    assert answer.status_code == 400 and "“2027-02-30” is no day or time" in answer.json()["detail"]
