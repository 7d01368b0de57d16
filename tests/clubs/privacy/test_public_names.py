import pytest

from clubs.privacy.models import AnonymousPlayer, ClubPrivacy, TournamentPrivacy
from clubs.privacy.names import public_names
from eventlog.streams import rebuild_club


@pytest.fixture
def cup(club):
    tournament = club.director.post("/tournaments", {"name": "Cup"}).json()["id"]
    roster = [("Ann Lee", "Hill"), ("Ann Low", "Dale"), ("Sam Roe", "Hill"), ("Sam Roe", "Dale")]
    entered = [
        club.director.post(f"/tournaments/{tournament}/entrants", {"name": name, "group": group}).json()["id"]
        for name, group in roster
    ]
    return tournament, entered


def shown(club, players, tournament=""):
    names = public_names(club.record.pk, players, tournament)
    return [names[player].display_name for player in players]


def test_namesakes_in_full_are_told_apart_by_their_groups(club, cup):
    tournament, entered = cup
    assert shown(club, entered, tournament) == ["Ann Lee", "Ann Low", "Sam Roe (Hill)", "Sam Roe (Dale)"]


def test_those_who_show_alike_are_told_apart_by_a_group_only_if_groups_show(club, cup):
    tournament, entered = cup
    club.director.post("/club/privacy", {"names": "first_name"})
    assert shown(club, entered, tournament) == ["Ann L. (Hill)", "Ann L. (Dale)", "Sam R. (Hill)", "Sam R. (Dale)"]
    club.director.post("/club/privacy", {"names": "full", "groups": False})
    assert shown(club, entered, tournament) == ["Ann Lee", "Ann Low", "Sam Roe (#1)", "Sam Roe (#2)"]
    assert shown(club, entered[3:], tournament) == ["Sam Roe (#2)"]


def test_a_tournaments_choice_follows_its_own_entrants_to_the_clubs_other_pages(club, cup):
    tournament, entered = cup
    outsider = club.game("Kit Marsh", "Bob").created["seats"][0]["player"]
    club.director.post(f"/tournaments/{tournament}/privacy", {"names": "initials", "groups": False})
    assert shown(club, [entered[1], outsider]) == ["A. L. (#2)", "Kit Marsh"]


def test_a_tournament_can_show_more_than_its_club_but_only_on_its_own_pages(club, cup):
    tournament, entered = cup
    club.director.post("/club/privacy", {"names": "initials"})
    club.director.post(f"/tournaments/{tournament}/privacy", {"names": "full"})
    assert shown(club, entered[:1], tournament) == ["Ann Lee"]
    assert shown(club, entered[:1]) == ["A. L. (Hill)"]
    club.director.post(f"/tournaments/{tournament}/privacy", {"names": None})
    assert shown(club, entered[:1], tournament) == ["A. L. (Hill)"]


def test_anonymity_outlasts_a_merge_and_its_taking_back(club, cup):
    tournament, (ann, *_) = cup
    double = club.game("Annie Lee", "Bob").created["seats"][0]["player"]
    club.director.post(f"/players/{double}/anonymity", {"anonymous": True})
    club.director.post(f"/players/{double}/merges", {"into": ann})
    assert public_names(club.record.pk, [ann], tournament)[ann][:4] == ("Anonymous", "Anonymous", "", False)
    club.director.post(f"/players/{ann}/anonymity", {"anonymous": True})
    assert club.director.post(f"/players/{double}/separations").status_code == 201
    assert shown(club, [ann, double]) == ["Anonymous (#1)", "Anonymous (#2)"]
    club.director.post(f"/players/{ann}/anonymity", {"anonymous": False})
    assert shown(club, [ann, double]) == ["Ann Lee", "Anonymous"]


def test_every_choice_is_rebuilt_from_the_log(club, cup):
    tournament, entered = cup
    club.director.post("/club/privacy", {"groups": False})
    club.director.post(f"/tournaments/{tournament}/privacy", {"names": "first_name", "public": True})
    club.director.post(f"/players/{entered[0]}/anonymity", {"anonymous": True})
    for model in (AnonymousPlayer, ClubPrivacy, TournamentPrivacy):
        model.objects.all().delete()
    rebuild_club(club.record.pk)
    assert shown(club, entered, tournament) == ["Anonymous", "Ann L.", "Sam R. (#1)", "Sam R. (#2)"]
    assert club.viewer.get(f"/tournaments/{tournament}").json()["public"] is True


def test_a_family_group_is_hidden_with_the_surname(club):
    groups = {"Ann Lee": "The Lees", "Zoë Müller": "Muller family", "Bo Ng": "Ng", "Al Ng": "Kings School"}
    players = [club.director.post("/players", {"name": name, "group": groups[name]}).json()["id"] for name in groups]
    club.director.post("/club/privacy", {"names": "first_name"})
    names = public_names(club.record.pk, players)
    assert [names[player].group for player in players] == ["", "", "", "Kings School"]
