"""A signed export names the staff who ruled."""

import json

import pytest
from django.core.management import call_command

from tests.support.tournament import ApiTournament


@pytest.fixture
def cup(club):
    """The referee acts at one table, and the director everywhere."""
    cup = ApiTournament(club, players=4, table_size=2)
    tables = cup.next_round()
    cup.order(tables[0], "warnings", by=club.referee, seat=1, reason="Humming")
    cup.order(tables[0], "draws", by=club.scorekeeper, tiles="NOSEHRATIL")
    cup.order(tables[0], "rewinds", by=club.scorekeeper)
    for table in tables:
        cup.finish(table)
    cup.do("closings")
    return cup


def export(cup):
    return cup.api.get(f"{cup.path}/export").content


def staff_by_certificate(cup):
    signed = [line["certificate"] for line in map(json.loads, export(cup).splitlines()) if "certificate" in line]
    return sorted(sorted(name for key, name in each["names"].items() if key not in cup.entrants) for each in signed)


def verify(content, tmp_path, capsys):
    (tmp_path / "export").write_bytes(content)
    call_command("verify", str(tmp_path / "export"), "--rulings")
    return capsys.readouterr().out


def test_each_certificate_names_those_who_ruled_in_its_stream(cup, tmp_path, capsys):
    assert staff_by_certificate(cup) == [["Director"], ["Director"], ["Director", "Referee"]]
    [warning] = [line for line in verify(export(cup), tmp_path, capsys).splitlines() if "Humming" in line]
    assert "Referee (referee): Warned Player" in warning


def test_erasing_a_referee_reaches_the_certificates_which_still_verify(club, cup, tmp_path, capsys):
    referee = club.people["referee"].pk
    assert club.director.post(f"/people/{referee}/erasures").status_code == 201
    assert b"Referee" not in export(cup)
    assert f"Erased {referee[:4]} (referee): Warned" in verify(export(cup), tmp_path, capsys)
    call_command("verify")
