from importlib import import_module

import pytest
from django.apps import apps

from results.ratings.models import Placing
from tests.results.prizes.test_prizes import on_paper

pytestmark = pytest.mark.both_databases


def records(club, **query):
    found = club.viewer.get("/records", **query).json()["results"]
    return {record["title"]: record["holders"] for record in found}


def figures(holders):
    return [(holder["rank"], holder["name"], holder["value"]) for holder in holders]


def casual_game(club):
    return club.game().example_round().play("endings", reason="Tea").play("confirmations")


def test_each_record_has_its_holders_and_their_games(club, other_club):
    game = casual_game(club)
    on_paper(club, 300, 280, 280, 280)
    on_paper(other_club, 900, 100, 100, 100)
    held = records(club)
    assert [(each["word"], each["value"], each["game"]) for each in held["Best word"]] == [
        ("NOSE", 40, game.id),
        ("HORSE", 35, game.id),
    ]
    assert figures(held["Highest game of 2 players"]) == [(1, "Sue", 40), (2, "Bob", 35)]
    assert [each["rank"] for each in held["Highest game of 4 players"]] == [1, 2, 2, 2]
    assert figures(held["Widest win"]) == [(1, "Player 1", 20), (2, "Sue", 5)]
    assert [each["value"] for each in held["Highest total that did not win"]] == [280, 280, 280]
    assert f'href="/games/{game.id}"' in club.signed_in("viewer").get("/records").text
    assert "Best word" not in records(club, tournaments_only="true")


def test_a_record_goes_with_its_voided_game(club):
    game = casual_game(club)
    assert records(club)
    game.play("voidings", by=club.referee, reason="A practice")
    assert records(club) == {}


def test_a_rating_is_a_record_only_once_it_is_no_longer_provisional(club):
    on_paper(club, 400, 300, 200, 100)
    assert "Highest rating" not in records(club)
    for totals in [(100, 200, 300, 400), (400, 300, 200, 100)] * 3:
        on_paper(club, *totals)
    [best, *_] = records(club)["Highest rating"]
    games = club.viewer.get(f"/players/{best['player']}/games").json()["results"]
    assert best["value"] == next(game["rating_after"] for game in games if game["game"] == best["game"])


def test_unchallenged_gibberish_is_no_best_word(club):
    game = club.game().play("draws", tiles="NOSEHRATKL").play("calls", seat=1, word="NOSKHRT")
    game.play("calls", seat=2, word="LATE").play("scores", seat=1).play("scores", seat=2)
    game.play("endings", reason="Tea").play("confirmations")
    assert [each["word"] for each in records(club)["Best word"]] == ["LATE"]


def test_a_wide_tie_shows_ten_holders_and_counts_the_rest(club):
    for _ in range(4):
        on_paper(club, 300, 280, 280, 280)
    on_paper(club, 300, 270, 260, 250)
    [loss] = [each for each in club.viewer.get("/records").json()["results"] if each["kind"] == "highest_loss"]
    assert ([each["value"] for each in loss["holders"]], loss["more"]) == ([280] * 10, 2)


def test_an_upgrade_keeps_the_records(club):
    casual_game(club)
    on_paper(club, 300, 280, 270, 260)
    held = records(club)
    Placing.objects.update(best_points=0, table_size=0, margin=0)
    import_module("results.ratings.migrations.0007_fill_figures_for_records").fill(apps, None)
    assert records(club) == held
