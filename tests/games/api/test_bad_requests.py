"""Each bad request gets a 4xx that names its cause."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.commands import COMMANDS
from tests.support.api import problem


@pytest.fixture(scope="module")
def game(live_club):
    return live_club.game().play("draws", tiles="NOSEHRATIL")


BAD_CALLS = {
    "wrong type": (b'{"seat": "one", "word": "NOSE"}', 400, "$.seat"),
    "a float": (b'{"seat": 1.5, "word": "NOSE"}', 400, "$.seat"),
    "a boolean": (b'{"seat": true, "word": "NOSE"}', 400, "$.seat"),
    "no word": (b'{"seat": 1}', 400, "`word`"),
    "no seat": (b'{"word": "NOSE"}', 400, "`seat`"),
    "a misspelled field": (b'{"seat": 1, "word": "NOSE", "eraly": true}', 400, "eraly"),
    "no object": (b"[]", 400, "object"),
    "no JSON": (b"seat=1", 400, "JSON"),
    "no UTF-8": (b'{"seat": 1, "word": "\xff"}', 400, "UTF-8"),
    "a huge number": (b'{"seat": 1, "word": "NOSE", "tapped_ms": 9007199254740993}', 400, "tapped_ms"),
    "a vast number": (b'{"word": "NOSE", "seat": ' + b"9" * 9000 + b"}", 400, "range"),
    "an infinite number": (b'{"word": "NOSE", "seat": 1e999}', 400, "range"),
    "NUL": (b'{"seat": 1, "word": "NO\\u0000SE"}', 400, "NUL"),
    "a high surrogate": (b'{"seat": 1, "word": "\\ud800"}', 400, "surrogate"),
    "a low surrogate": (b'{"seat": 1, "word": "NOSE\\udc00ABCDEF"}', 400, "surrogate"),
    "nesting": (b'{"seat": ' + b"[" * 50 + b"]" * 50 + b"}", 400, "nested"),
    "deep nesting": (b"[" * 100_000, 400, "nested"),
    "a long word": (b'{"seat": 1, "word": "' + b"A" * 41 + b'"}', 400, "$.word"),
    "an oversize body": (b" " * 5_000_000, 413, "256 KiB"),
    "no such seat": (b'{"seat": 7, "word": "NOSE"}', 422, "seat 7"),
}


@pytest.mark.both_databases
@pytest.mark.parametrize("kind", BAD_CALLS)
def test_a_bad_body_is_refused_with_its_cause(game, kind):
    body, status, cause = BAD_CALLS[kind]
    answer = game.table.post(f"{game.path}/calls", content=body)
    assert problem(answer)[0] == status
    assert cause in answer.json()["detail"]
    assert game.state()["version"] == 4


def test_a_chunked_body_is_read_and_limited(live_club):
    game = live_club.game()
    assert game.table.post(f"{game.path}/draws", content=iter([b" " * 200_000] * 2)).status_code == 413
    assert game.table.post(f"{game.path}/draws", content=iter([b'{"tiles":', b'"NOSEHRATIL"}'])).status_code == 201


@pytest.mark.both_databases
@pytest.mark.parametrize(
    "path",
    [
        *("{game}?version=x", "{game}?version=" + "9" * 40, "{game}/events?after=-1", "{game}/events?wait=nan"),
        *("/events?after=" + "9" * 40, "/games?player=%00", "/games?phase=%ff", "/games/%00", "/games/é", "/nothing"),
        "/games?" + "a=1&" * 2000,
    ],
    ids=lambda path: path[:30],
)
def test_a_bad_address_is_refused(game, path):
    assert problem(game.referee.get(path.format(game=game.path)))[0] in (400, 404, 422)


@pytest.mark.both_databases
@pytest.mark.parametrize(
    "header", [("If-Match", "soon"), ("Idempotency-Key", "k" * 300), ("Scorekeeper", "%00"), ("Scorekeeper", "n" * 99)]
)
def test_a_bad_header_is_refused(game, header):
    answer = game.table.post(f"{game.path}/summonses", json={"seat": 1}, headers=[header])
    assert problem(answer)[0] in (400, 422)


@pytest.mark.both_databases
@pytest.mark.parametrize("kind", ["multipart/form-data", "multipart/form-data; boundary=x", "text/plain; charset=x"])
def test_a_bad_upload_is_refused(game, kind):
    for path in ("/dictionaries", "/games"):
        assert problem(game.referee.post(path, content=b"--x\r\nnonsense", headers={"Content-Type": kind}))[0] == 400


_FIELDS = {field for kind in COMMANDS.values() for field in kind.__struct_fields__} | {"commands", "players", "rules"}
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 5) | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "body"]), inner),
    max_leaves=4,
)


@pytest.mark.both_databases
@settings(max_examples=150)
@given(st.sampled_from([*COMMANDS, "batches", "tokens"]), st.data())
def test_no_body_gives_a_500(club, name, data):
    fields = COMMANDS[name].__struct_fields__ if name in COMMANDS else sorted(_FIELDS)
    body = data.draw(st.dictionaries(st.sampled_from(fields), _VALUES, max_size=3))
    assert club.game().called().send(name, body, by=club.referee).status_code < 500
