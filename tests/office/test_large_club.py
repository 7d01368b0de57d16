"""Pages that must suit a club of any size: a player's name is typed, and long lists come by pages."""

import pytest

from clubs.models import Player
from clubs.privacy.selectors import anonymous_players
from tests.results.prizes.test_prizes import on_paper


def add(club, name, **details):
    return club.director.post("/players", {"name": name, **details}).json()["id"]


def test_no_page_carries_a_menu_of_every_player(club):
    ann = add(club, "Ann Lee")
    add(club, "Quentin Marsh")
    director = club.signed_in("director")
    for path in ("/audit?word=NOSE", "/club/privacy", f"/club/players/{ann}"):
        assert "Quentin" not in director.get(path).text


def test_a_double_is_merged_only_by_its_whole_name(club):
    ann = add(club, "Ann Lee")
    double = add(club, "Zoë Lee")
    director = club.signed_in("director")

    def merge(typed):
        return director.post(f"/club/players/{ann}/merge", {"other": typed}, follow=True).text

    assert "as one of: Zoë Lee" in merge("Zo")
    assert "That is this player" in merge("Ann Lee")
    assert "no player of that name" in merge("Tam")
    assert Player.objects.get(pk=double).merged_into_id is None
    merge("zoe lee")
    assert Player.objects.get(pk=double).merged_into_id == ann


def test_a_namesake_is_kept_anonymous_by_the_name_with_its_tag(club):
    add(club, "Ann Lee", group="Oak")
    elm = add(club, "Ann Lee", group="Elm", namesake=True)
    director = club.signed_in("director")
    director.post("/club/privacy/anonymous", {"player": "Ann Lee", "anonymous": "True"})
    assert not anonymous_players(club.record.pk)
    director.post("/club/privacy/anonymous", {"player": "Ann Lee (Elm)", "anonymous": "True"})
    assert set(anonymous_players(club.record.pk)) == {elm}


def test_the_trail_finds_a_player_by_a_part_of_their_name_or_by_a_link(club):
    sue = club.game("Sue Lark", "Bob").called().created["seats"][0]["player"]
    referee = club.signed_in("referee")
    for typed in ("lark", sue):
        page = referee.get("/audit", {"player": typed}).text
        assert 'name="player" value="Sue Lark"' in page
        assert "NOSE" in page
        assert "HORSE" not in page
    assert "no player of that name" in referee.get("/audit", {"player": "Tam"}).text


@pytest.mark.parametrize(("page", "shown", "hidden"), [(1, "Player 1", "Player 4"), (2, "Player 4", "Player 1")])
def test_the_rating_list_comes_by_pages(club, monkeypatch, page, shown, hidden):
    monkeypatch.setattr("results.ratings.pages.lists._PLAYERS_SHOWN", 3)
    on_paper(club, 400, 300, 200, 100)
    text = club.signed_in("viewer").get("/ratings", {"page": page}).text
    assert shown in text
    assert hidden not in text
    assert f'href="?page={3 - page}"' in text


def test_every_page_of_tournaments_starts_from_the_latest(club, monkeypatch):
    monkeypatch.setattr("tournaments.pages.lifecycle._TOURNAMENTS_SHOWN", 1)
    _, latest = (club.director.post("/tournaments", {"name": name}).json()["id"] for name in ("May Cup", "June Cup"))
    text = club.signed_in("director").get("/tournaments", {"page": 2}).text
    assert "May Cup" in text
    assert "June Cup" not in text
    assert f"/tournaments/{latest}/copy" in text
