import pytest
from msgspec import Raw

from eventlog import facts
from eventlog.chain import Record


def test_an_old_event_is_upgraded_when_read_and_a_newer_one_is_refused(monkeypatch):
    monkeypatch.setitem(facts.EVENT_TYPES, "bell_rung", None)
    del facts.EVENT_TYPES["bell_rung"]

    @facts.event("bell_rung", v=3)
    class BellRung(facts.Event, frozen=True):
        milliseconds: int

    facts.upgrade("bell_rung", v=1)(lambda data: {"seconds": data["minutes"] * 60})
    facts.upgrade("bell_rung", v=2)(lambda data: {"milliseconds": data["seconds"] * 1000})

    def read(v, data):
        return (
            Record("s", 1, "bell_rung", v, "2027-01-09T19:00:00.000Z", facts.SERVER, 1, Raw(data), None, "")
            .entry()
            .event
        )

    assert (
        read(1, '{"minutes": 1}')
        == read(2, '{"seconds": 60}')
        == read(3, '{"milliseconds": 60000}')
        == BellRung(60_000)
    )
    with pytest.raises(ValueError, match="v4 is unknown"):
        read(4, "{}")
