"""An erased name is nowhere: not in any table, page or route."""

import re
import zlib
from contextlib import suppress

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from clubs.erasure import erase_players
from clubs.models import Player, Remark
from clubs.typed_texts import doubtful_texts
from eventlog.facts import OPERATOR
from eventlog.streams import verify_club
from tests.support.api import problem
from tests.support.evening import Evening
from tests.support.ratings import RatedClub

WITH_EXAMPLES = ("api/v1/schema", "api/v1/docs")


def as_text(value):
    if not isinstance(value, bytes | memoryview):
        return str(value)
    with suppress(zlib.error):
        value = zlib.decompress(value)
    return bytes(value).decode(errors="replace")


def tables_that_hold(pattern):
    return {
        model._meta.label
        for model in apps.get_models(include_auto_created=True)
        for row in model._default_manager.values_list()
        if any(re.search(pattern, as_text(value)) for value in row)
    }


@pytest.mark.both_databases  # the one walk through every route on PostgreSQL
def test_after_a_whole_evening_no_table_page_or_route_has_the_name(db):
    steps = []
    evening = Evening(before_first=steps.append)
    club = evening.club.record.pk
    names = r"\b(Sue|Zoë|Kit)\b"

    def routes_that_show_them():
        reads = [step for step in steps if step.method == "GET" and step.route not in WITH_EXAMPLES]
        return {step.route for step in reads if re.search(names, as_text(step.send().getvalue()))}

    assert len(routes_that_show_them()) > 15
    assert {"clubs.Player", "eventlog.StoredCertificate"} <= tables_that_hold(names)
    erase_players(club, OPERATOR, Player.objects.filter(club=club).values_list("pk", flat=True))
    assert tables_that_hold(names) == set()
    assert routes_that_show_them() == set()
    verify_club(club)


@pytest.mark.both_databases
def test_kept_answers_former_names_and_merged_doubles_go_too(club):
    office = RatedClub(club)
    cup = office.cup()
    roster = "Name,Club,Member no,Status\nTova Brandt,Quayside,770015,Going\nBob,,,Going\nTova Brandt,,,Refunded\n"
    file = SimpleUploadedFile("roster.csv", roster.encode())
    imported = club.director.client.post(f"/api/v1{cup.path}/imports", {"file": file}, headers={"Idempotency-Key": "1"})
    tova = imported.json()["entrants"][0]["id"]
    cup.play_round()
    game = club.director.post("/games", {"players": ["Brandt, Tova", "Bob"]}, Idempotency_Key="2").json()
    office.finish(game["id"], (40, 30))
    office.post(f"/players/{game['seats'][0]['player']}/merges", into=tova)
    club.director.post(f"/players/{tova}/renames", {"name": "Tova Ekberg"}, Idempotency_Key="3")
    traces = r"(?i)tova|brandt|ekberg|quayside|\b770015\b"
    assert tables_that_hold(traces) >= {"clubs.Player", "eventlog.StoredCertificate", "eventlog.Receipt"}

    assert office.post(f"/players/{tova}/erasures")["erased"]
    assert tables_that_hold(traces) == set()
    assert list(office.ratings()) == ["Bob"]
    assert problem(club.director.post(f"/players/{tova}/renames", {"name": "Tova"})) == (409, "player_erased")
    assert club.director.post("/games", {"players": ["Brandt, Tova", "Bob"]}, Idempotency_Key="2").status_code == 201
    verify_club(office.id)


def test_remarks_that_name_them_are_erased_and_others_stay(club):
    own = club.game("Will", "Tova Brandt")
    other = club.game("Sue", "Bob")
    remarks = [
        (own, "Will peeked."),
        (own, "A tile fell."),
        (other, "Bob will appeal."),
        (other, "Asked tova brandt’s mother!"),
    ]
    for game, text in remarks:
        assert club.referee.post("/remarks", {"stream": game.id, "seq": 1, "text": text}).status_code == 201
    erase_players(club.record.pk, OPERATOR, [seat["player"] for seat in own.created["seats"]])
    assert set(Remark.objects.values_list("text", flat=True)) == {"", "A tile fell.", "Bob will appeal."}
    verify_club(club.record.pk)


def test_the_name_is_not_left_in_the_databases_files(live_club):
    if live_club.server.postgresql:
        pytest.skip("PostgreSQL clears its files when it vacuums.")
    director = live_club.client("director")
    player = director.post("/players", json={"name": "Quillon Ekberg"}).json()["id"]

    def is_in_the_files():
        return any(b"Quillon" in path.read_bytes() for path in live_club.server.data.glob("kerflip.sqlite3*"))

    assert is_in_the_files()
    director.post(f"/players/{player}/erasures").raise_for_status()
    assert not is_in_the_files()


def erase(club, name):
    [player] = club.director.get("/players", search=name).json()["results"][:1]
    assert club.director.post(f"/players/{player['id']}/erasures").status_code == 201


@pytest.mark.both_databases
def test_a_kept_answer_about_a_longer_name_is_left_as_it_was(club):
    club.game("Ann Lee", "Bob", label="Ann Lee")
    game = club.game("Cy Dunn", "Bob")
    body = {"seat": 1, "reason": "Ann Leeson hummed"}
    first = game.send("warnings", body, club.referee, Idempotency_Key="k").content
    erase(club, "Ann Lee")
    assert game.send("warnings", body, club.referee, Idempotency_Key="k").content == first


def test_a_tokens_label_goes_and_a_former_spelling_is_shown_to_the_director(club):
    game = club.game("Anika Quil", "Bob", label="Anika Quil v Bob")
    club.director.post(f"/players/{game.state()['seats'][0]['player']}/renames", {"name": "Annika Quill"})
    club.director.post("/tokens", {"label": "Annika Quill's bot"})
    erase(club, "Annika Quill")
    assert tables_that_hold("Annika") == set()
    assert list(doubtful_texts(club.record.pk).values()) == ["Anika Quil v Bob"]


def test_a_typed_label_is_not_shown_above_a_hidden_name(club):
    game = club.game("Kit", "Ann", label="Kit v Ann")
    screen = club.signed_in("referee")
    assert "Kit v Ann" in screen.get(f"/watch/{game.id}").text
    club.director.post(f"/players/{game.state()['seats'][0]['player']}/anonymity", {"anonymous": True})
    assert "Kit" not in screen.get(f"/watch/{game.id}").text
