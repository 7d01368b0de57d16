"""A message to the room names nobody whom the standings hide."""

import pytest
from django.test import Client

from clubs.privacy.messages import with_names_as_shown
from tests.support.api import ApiClub
from tests.support.tournament import ApiTournament

NAMES = [
    ("Zara Quill", "Z. Q."),
    ("Will Round", "W. R."),
    ("Ann Lee", "Ann L."),
    ("Ann Smith", "Anonymous"),
    ("Émile Roux", "É. R."),
    ("李小龙", "李."),
]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Zara Quill, come to the desk", "Z. Q., come to the desk"),
        ("zara quill's bag is here", "Z. Q.'s bag is here"),
        ("QUILL, Zara", "Q., Z."),
        ("Emile: your dad is here", "E.: your dad is here"),
        ("The next round will start at 2", "The next round will start at 2"),
        ("Ann Lee and Ann Smith", "Ann L. and Anonymous"),
        ("Mrs Smith is here", "Mrs Anonymous is here"),
        ("请李小龙来", "请李.来"),
    ],
)
def test_a_name_shows_as_in_the_standings(typed, shown):
    assert with_names_as_shown(typed, NAMES) == shown


def test_every_public_place_shortens_the_name_and_the_pad_does_not(db):
    cup = ApiTournament(ApiClub("harbour", undecided=True), players=1, table_size=2, public=True)
    cup.do("entrants", name="Zara Quill")
    [table] = cup.next_round()
    cup.do("messages", text="Zara Quill has a call")
    game = f"/games/{table['game']}"
    for path in (f"/t/{cup.id}", f"/t/{cup.id}/projector", f"/api/v1/public{cup.path}", f"/api/v1/public{game}"):
        assert "Z. Q. has a call" in Client().get(path, follow=True).text, path
    assert cup.api.get(game).json()["notice"]["message"] == "Zara Quill has a call"
