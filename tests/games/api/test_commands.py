import hashlib
import zlib

import pytest
import rfc8785

from eventlog.facts import Actor
from eventlog.models import Receipt
from eventlog.store import writing
from games import services
from games.models import GameRow
from games.rules.commands import Summon
from games.selectors.documents import game_document
from games.services.notices import Notice, post_notice
from tests.support.api import problem

pytestmark = pytest.mark.both_databases


def test_a_command_answers_with_its_events_and_the_game(club):
    game = club.game().called()
    answer = game.send("scores", {"seat": 1})
    scored = answer.json()["events"][0]
    assert (scored["seq"], scored["command"], scored["type"]) == (7, 7, "word_scored")
    assert scored["data"] == {"seat": 1, "word": "NOSE", "points": 40}
    assert scored["actor"]["kind"] == "table"
    assert answer.headers["ETag"] == '"8"'
    assert answer.json()["game"] == game.table.get(game.path).json()


def test_every_hash_is_that_of_the_rfc_8785_form(club):
    game = club.game().example_round().play("summonses", seat=1, note='Zoë said "\\ \x7f\x1f\u2028 🎲\n."')
    previous = None
    for event in game.events():
        claimed = event.pop("hash")
        event["data"] |= event.pop("hashed", {})
        assert hashlib.sha256(rfc8785.dumps(event)).hexdigest() == claimed
        assert event["prev"] == previous
        previous = claimed


def test_any_past_version_can_be_read(club):
    game = club.game().example_round().play("rewinds")
    assert [seat["points"] for seat in game.state(version=7)["seats"]] == [40, 0]
    assert [seat["points"] for seat in game.state(version=12)["seats"]] == [40, 35]
    assert game.state(version=1)["pouch"] == 90
    assert problem(club.referee.get(game.path, version=14)) == (422, "bad_version")


def test_actions_depend_on_the_caller(club):
    game = club.game().called().play("challenges", seat=2, target=1)
    assert game.table.get(game.path).json()["actions"] == {
        "summonses": [1, 2],
        "protests": [1, 2],
        "rewinds": [],
        "reports": [],
        "corrections": [],
    }
    assert "rulings" in game.state()["actions"]
    assert club.viewer.get(game.path).json()["actions"] == {}


@pytest.mark.parametrize("key", ['"k1"', "k1"])
def test_a_repeated_request_gets_the_first_answer_and_writes_nothing(club, key):
    game = club.game().play("draws", tiles="NOSEHRATIL")
    first = game.send("calls", {"seat": 1, "word": "NOSE"}, Idempotency_Key="k1", If_Match='"4"')
    game.play("calls", seat=2, word="HORSE")
    again = game.send("calls", {"word": "NOSE", "seat": 1}, Idempotency_Key=key, If_Match='"4"')
    assert (again.status_code, again.json(), game.state()["version"]) == (201, first.json(), 6)


def test_a_key_belongs_to_one_request_of_one_caller(club):
    game = club.game().play("draws", tiles="NOSEHRATIL")
    game.send("calls", {"seat": 1, "word": "NOSE"}, Idempotency_Key="k")
    other = {"seat": 2, "word": "HORSE"}
    assert problem(game.send("calls", other, Idempotency_Key="k")) == (422, "idempotency_key_reused")
    assert game.send("calls", other, by=club.scorekeeper, Idempotency_Key="k").status_code == 201


def test_a_refusal_does_not_use_up_its_key(club):
    game, call = club.game(), {"seat": 1, "word": "NOSE"}
    assert game.send("calls", call, Idempotency_Key="k").status_code == 409
    assert game.play("draws", tiles="NOSEHRATIL").send("calls", call, Idempotency_Key="k").status_code == 201


def test_a_game_created_twice_is_one_game_and_its_token_is_not_stored(club):
    first, again = (club.referee.post("/games", {"players": ["Sue", "Bob"]}, Idempotency_Key="k").json() for _ in "12")
    assert first == again
    assert len(club.referee.get("/games").json()["results"]) == 1
    assert first["tokens"]["table"].encode() not in zlib.decompress(Receipt.objects.get().answer)


def test_a_stale_version_or_round_is_refused(club):
    game = club.game().example_round()
    assert problem(game.send("draws", {"tiles": "NOSEHRATIL"}, If_Match='"4"')) == (412, "stale_version")
    game.play("draws", tiles="NOSEHRATIL", round=1)
    assert problem(game.send("calls", {"seat": 1, "word": "NOSE", "round": 1})) == (409, "stale_round")


def test_403_comes_before_409_and_409_before_422(club):
    game, penalty = club.game(), {"seat": 9, "cause": "penalty"}
    assert game.send("busts", penalty).status_code == 403
    assert game.send("busts", penalty, by=club.referee).status_code == 409
    assert game.play("draws", tiles="NOSEHRATIL").send("busts", penalty, by=club.referee).status_code == 422


ROUND = [
    {"name": "draws", "body": {"tiles": "NOSEHRATIL"}},
    {"name": "calls", "body": {"seat": 1, "word": "NOSE"}},
    {"name": "calls", "body": {"seat": 2, "word": "HORSE"}},
]


def test_a_batch_is_several_commands(club):
    game = club.game()
    assert [event["command"] for event in game.send("batches", {"commands": ROUND}).json()["events"]] == [2, 2, 2, 5, 6]
    assert len(game.play("rewinds").state()["calls"]) == 1


def test_a_batch_that_fails_writes_nothing_and_says_where(club):
    game = club.game()
    answer = game.send("batches", {"commands": [*ROUND, {"name": "scores", "body": {"seat": 2}}]})
    assert (problem(answer), answer.json()["index"], game.state()["version"]) == ((409, "word_not_open"), 3, 1)


def test_a_batch_takes_no_challenge(club):
    commands = [*ROUND, {"name": "challenges", "body": {"seat": 2, "target": 1}}]
    assert problem(club.game().send("batches", {"commands": commands})) == (422, "challenge_in_batch")


def test_a_club_plays_with_its_own_tile_set(club):
    answer = club.referee.post("/tile-sets", {"name": "Travel box", "tiles": "ab" * 10 + "k2", "cards": [0, 5]})
    game = club.game(tile_set=answer.json()["slug"])
    assert (answer.json()["slug"], game.created["pouch"], game.created["deck"]) == ("travel-box", 21, 2)
    assert problem(game.send("draws", {"tiles": "NOSEHRATI*"})) == (422, "lightning_gone")


def test_a_change_shows_a_notice_posted_since_its_row_was_read(club):
    row = GameRow.objects.get(pk=club.game().id)
    with writing(row.club_id):
        post_notice(row.club_id, [row.pk], Notice(message="Tea at nine"))
    change = services.execute(row, Actor("table", ""), Summon(seat=1))
    assert game_document(change.after, None).notice.message == "Tea at nine"
