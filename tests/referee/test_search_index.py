"""The trail's search index: it fills itself, forgets what is erased, and costs no more in a larger club."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection

from clubs.indexing import index_new_events
from eventlog import indexing, store
from eventlog.models import IndexHour, IndexTerm, IndexText
from eventlog.streams import rebuild_club
from referee.selectors.filters import Filters, matching

pytestmark = pytest.mark.both_databases


def types(club, **filters):
    return [each["event"]["type"] for each in club.viewer.get("/audit", **filters).json()["results"]]


def index():
    tables = (IndexTerm.objects.values_list("position", "term"), IndexText.objects.values_list("position", "text"))
    return [sorted(rows) for rows in (*tables, IndexHour.objects.values_list("hour", "first", "last"))]


def test_the_job_a_search_and_a_rebuild_all_write_the_same_index(club, monkeypatch):
    monkeypatch.setattr(indexing, "EVENTS_PER_STEP", 7)
    game = club.game().example_round().play("warnings", by=club.referee, seat=1, reason="Shouted")
    assert index() == [[], [], []], "A command writes none of it, and so an upgraded club starts with none."
    assert types(club, reason="shout") == ["player_warned"]
    club.referee.post("/remarks", {"stream": game.id, "seq": 5, "text": "Very loud"})
    index_new_events()
    assert not indexing.is_behind(club.record.pk)
    assert types(club, reason="LOUD") == ["word_called"]
    written = index()
    IndexTerm.objects.filter(term="word:NOSE").update(term="word:NOTE")
    rebuild_club(club.record.pk)
    assert index() == written


def test_an_erasure_leaves_nothing_of_a_text_in_the_index(club):
    game = club.game("Zyx Quill", "Bob").called().play("warnings", by=club.referee, seat=1, reason="Zyx Quill shouted")
    club.referee.post("/remarks", {"stream": game.id, "seq": 5, "text": "Ask Zyx Quill"})
    assert types(club, reason="zyx") == ["player_warned", "word_called"]
    assert club.director.post(f"/players/{game.created['seats'][0]['player']}/erasures").status_code == 201
    assert "zyx" not in str(index())
    assert types(club, reason="zyx") == []


def test_a_short_text_is_found_and_scattered_letters_are_not(club):
    club.game().play("warnings", by=club.referee, seat=1, reason="abcd bcde 李明")
    assert types(club, reason="李明") == types(club, reason="cd bc") == ["player_warned"]
    assert types(club, reason="abcde") == []


def test_no_search_reaches_another_club(club, other_club):
    game = other_club.game().called().play("warnings", by=other_club.referee, seat=1, reason="Shouted")
    assert types(other_club, game=game.id, word="NOSE") == ["word_called"]
    player = game.created["seats"][0]["player"]
    for asked in ({"game": game.id}, {"tournament": game.id}, {"player": player}, {"word": "NOSE"}, {"reason": "Sh"}):
        assert types(club, **asked) == []
    assert types(club, person=other_club.people["referee"].pk) == []


def test_a_search_takes_no_more_steps_in_a_club_ten_times_the_size(club, monkeypatch):
    """SQLite counts the steps of its queries, which no busy machine changes."""
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite counts steps.")
    monkeypatch.setattr("eventlog.searching._MANY", 12)
    began = datetime(2031, 3, 1, 19, tzinfo=UTC)
    monkeypatch.setattr(store, "now", lambda: began)
    first = club.game("Ana", "Kit").play("draws", tiles="NOSEHRATIL").play("calls", seat=1, word="TRAIL")
    first.play("warnings", by=club.director, seat=1, reason="Used a phone")
    cup = club.director.post("/tournaments", {"name": "Cup"}).json()["id"]
    searches = [
        *({"kind": kind} for kind in ("all", "decisions", "corrections", "game_voided")),
        {"player": first.created["seats"][0]["player"], "kind": "decisions"},
        {"person": club.people["director"].pk, "kind": "conduct"},
        {"word": "trail"},
        {"word": "absent"},
        {"reason": "a phone"},
        {"game": first.id, "kind": "decisions"},
        {"tournament": cup},
        {"until": "2031-03-01", "kind": "decisions"},
    ]
    monkeypatch.setattr(store, "now", lambda: began + timedelta(days=1))

    def steps_after(games):
        for _ in range(games):
            game = club.game().example_round()
            for _ in range(3):
                game.play("warnings", by=club.referee, seat=1, reason="Used a pen")
        indexing.catch_up(club.record.pk)
        return [steps_of(Filters(**asked)) for asked in searches]

    def steps_of(filters):
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        list(matching(club.record.pk, filters).reverse()[:5])
        connection.connection.set_progress_handler(None, 1)
        return len(steps)

    small = steps_after(4)
    large = steps_after(36)
    assert [(asked, a, b) for asked, a, b in zip(searches, small, large, strict=True) if b > 1.3 * a] == []
