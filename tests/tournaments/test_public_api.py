"""A public tournament, as a club's own website reads it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Api, problem
from tests.support.tournament import ApiTournament


def public_paths(cup, table):
    tournament = [f"/public{cup.path}{part}" for part in ("", "/standings", "/standings/groups", "/rounds")]
    return tournament + [f"/public/games/{table['game']}{part}" for part in ("", "/sheet")]


def test_it_needs_no_token_from_any_origin_and_answers_304_until_it_changes(club, client):
    cup = ApiTournament(club, players=4, public=True)
    [table] = cup.next_round()
    paths = [f"/api/v1{path}" for path in public_paths(cup, table)]
    answers = [client.get(path, headers={"Origin": "https://club.example"}) for path in paths]
    assert {(each.status_code, each["Access-Control-Allow-Origin"]) for each in answers} == {(200, "*")}

    def statuses():
        tagged = zip(paths, answers, strict=True)
        return [client.get(path, headers={"If-None-Match": was["ETag"]}).status_code for path, was in tagged]

    assert statuses() == [304] * 6
    cup.finish(table)
    assert statuses() == [304, 200, 304, 200, 200, 200]
    [played] = client.get(paths[3]).json()["results"][0]["tables"]
    assert [(seat["total"], seat["place"]) for seat in played["seats"]] == [(40, 1), (30, 2), (20, 3), (10, 4)]


@pytest.mark.parametrize("made_private_later", [False, True])
def test_a_private_one_is_missing_even_to_its_own_staff(club, made_private_later):
    cup = ApiTournament(club, players=4, public=made_private_later)
    [table] = cup.next_round()
    cup.do("settings", public=False)
    for path in [*public_paths(cup, table), f"/public/games/{club.game().id}"]:
        assert [problem(caller.get(path))[0] for caller in (Api(None), club.director)] == [404, 404]


def test_it_shows_no_draft_and_nothing_that_staff_or_players_typed(club):
    cup = ApiTournament(club, players=4, public=True)
    [table] = cup.next_round()
    cup.order(table, "adjustments", seat=1, points=-5, reason="SECRET reason")
    cup.order(table, "summonses", seat=1, note="SECRET note")
    cup.do("pauses", reason="SECRET pause")
    assert not [path for path in public_paths(cup, table) if "SECRET" in Api(None).get(path).text]
    drafted = ApiTournament(club, players=4, public=True)
    drafted.do("rounds")
    assert Api(None).get(f"/public{drafted.path}/rounds").json()["results"] == []


@pytest.mark.both_databases
def test_a_long_poll_waits_for_a_change(server, live_club):
    director = live_club.client("director")
    path = f"/tournaments/{director.post('/tournaments', json={'name': 'Cup', 'public': True}).json()['id']}"
    visitor = server.client()
    seen = {"If-None-Match": visitor.get(f"/public{path}").headers["ETag"]}
    assert visitor.get(f"/public{path}?wait=0.2", headers=seen).status_code == 304
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(visitor.get, f"/public{path}?wait=25", headers=seen)
        with pytest.raises(TimeoutError):
            waiting.result(timeout=0.3)
        director.post(f"{path}/settings", json={"name": "Winter Cup"})
        assert waiting.result().json()["name"] == "Winter Cup"


def test_a_slips_hash_can_be_checked_until_the_result_changes(club):
    game = club.game().play("endings", reason="Late").play("confirmations")
    path = f"/public/certificates/{game.events()[-1]['hash'][:16]}"
    assert Api(None).get(path).json()["current"]
    game.play("adjustments", by=club.referee, seat=1, points=5, reason="Recount")
    checked = Api(None).get(path).json()
    assert (checked["current"], checked["newer"]) == (False, game.events()[-1]["hash"])
    assert problem(Api(None).get("/public/certificates/" + "0" * 16)) == (404, "not_found")
