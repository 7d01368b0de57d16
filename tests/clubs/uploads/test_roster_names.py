"""A roster never loses part of a name, and never invents an entrant."""

import pytest

from clubs.uploads.errors import UnreadableFile
from clubs.uploads.roster_columns import Choices
from clubs.uploads.rosters import read_roster
from tests.clubs.uploads.test_rosters import TWO, pairs, read, refusal


def names(roster):
    return [entrant.name for entrant in roster.entrants]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Nom;Prenom\nArden;Zoë", "Zoë Arden"),
        ("PRÉNOM;Nom de famille\nZoë;Arden", "Zoë Arden"),
        ("Name;Vorname\nArden;Zoë", "Zoë Arden"),
        ("Cognome;Nome\nArden;Zoë", "Zoë Arden"),
        ("Nazwisko;Imię\nArden;Zoë", "Zoë Arden"),
        ("Soyadı;Ad\nArden;Zoë", "Zoë Arden"),
        ("Nombre;Apellido paterno;Apellido materno\nAna;Ruiz;Gil", "Ana Ruiz Gil"),
        ("Achternaam;Tussenvoegsel;Voornaam\nBerg;van der;Els", "Els van der Berg"),
        ("Фамилия;Имя;Отчество\nОрлова;Анна;Ильинична", "Анна Ильинична Орлова"),
        ("First name,Middle name,Last name,Suffix\nSam,Ray,Lee,Jr.", "Sam Ray Lee Jr."),
        ("First name,Middle name,Last name\nSam,n/a,Na", "Sam Na"),
        ("Name,Surname\nAnn Lee,Lee", "Ann Lee"),
        ("Given name,Family name\n晓岚,林", "林晓岚"),
        ("姓,名\n佐々木,さくら", "佐々木さくら"),
        ("이름,성\n민준,김", "김민준"),
        ("Given name,Family name\nAmy,林", "Amy 林"),
        ("姓名,备注\n林晓岚,新生", "林晓岚"),
    ],
)
def test_every_part_of_a_name_is_read_in_its_order(text, name):
    assert names(read(text)) == [name]


@pytest.mark.parametrize(
    "text",
    [
        "Name;Vezetéknév\nZoë;Arden",
        "Nom;Petit nom\nArden;Zoë",
        "Name,,Club\nZoë,Arden,Hill",
        "Nombre,Apellido 1,Apellido 2\nAna,Ruiz,Gil",
        "First name,Other names,Last name\nSam,Ray,Lee",
        "First name,Sloinne\nMary Jo,Ryan",
    ],
)
def test_a_column_left_over_that_may_hold_part_of_a_name_is_asked_about(text):
    error = refusal(text)
    assert error.code == "name_column_unclear"
    assert error.columns[1].meaning is None


def test_the_answer_may_be_that_it_does_or_that_it_does_not():
    text = "Name;Vezetéknév\nZoë;Arden"
    assert names(read(text, name_column="Name+Vezetéknév")) == ["Zoë Arden"]
    assert names(read(text, name_column="Name")) == ["Zoë"]
    assert names(read_roster(text.encode(), Choices(meanings={"Vezetéknév": "family_name"}))) == ["Zoë Arden"]
    assert names(read_roster(text.encode(), Choices(meanings={"Vezetéknév": "none"}))) == ["Zoë"]


def test_chosen_parts_are_joined_as_their_script_joins_them():
    assert names(read("林,晓岚\nArden,Zoë", family_name_column="1", given_name_column="2")) == ["林晓岚", "Zoë Arden"]


def test_a_column_chosen_by_number_makes_no_heading_of_a_row_with_that_number():
    assert names(read("1,Sue,Hill\n2,Bob,Vale", name_column="2")) == ["Sue", "Bob"]


def test_the_director_says_whether_the_first_line_is_headings():
    assert names(read_roster(b"Who,Where\nSue,Hill", Choices({"name": "1"}, has_headings=True))) == ["Sue"]
    assert names(read_roster(b"Naam\nSue", Choices(has_headings=False))) == ["Naam", "Sue"]


def test_someone_whose_name_is_a_heading_elsewhere_is_entered():
    assert names(read("Sue\nNimi\nAd")) == ["Sue", "Nimi", "Ad"]


@pytest.mark.parametrize(
    "text",
    [
        "name,institution,team_name\nZoë Arden,Hill,A\nSam Lee,Riverside,B",
        "Name,Team,Which school are you from?\nZoë Arden,Team 1,Hill\nSam Lee,Team 1,Riverside",
        "Name,Club,School\nZoë Arden,n/a,Hill\nSam Lee,,Riverside",
    ],
)
def test_a_school_is_the_group_before_a_teams_letter(text):
    assert pairs(read(text)) == TWO


@pytest.mark.parametrize("nothing", ["n/a", "N/A", "N.A.", "-", "—", "none", "(None)", "?", "TBC", "#N/A", "No club"])
def test_a_word_for_nothing_is_no_group_and_no_division(nothing):
    [entrant] = read(f"Name,Club,Division\nSue,{nothing},{nothing}").entrants
    assert (entrant.group, entrant.division) == ("", "")


@pytest.mark.parametrize("line", ["n/a", "TBD", "BYE", "Venue: Town Hall", "[Juniors]", "=== Juniors ===", "rounds=5"])
def test_a_line_that_is_nobody_is_listed(line):
    roster = read(f"Sue\n{line}\nBob")
    assert (names(roster), [entry.line for entry in roster.skipped]) == (["Sue", "Bob"], [2])


def test_any_column_can_be_the_status_or_none():
    text = "Name,Paid,Status\nSue,Yes,Cancelled\nBob,No,Going"
    assert names(read(text)) == ["Bob"]
    assert names(read(text, status_column="Paid")) == ["Sue"]
    assert names(read(text, status_column="none")) == ["Sue", "Bob"]


def test_two_columns_cannot_both_be_the_group():
    assert refusal("Name,Club,Team\nSue,Hill,A", group_column="Club+Team").code == "group_column_unclear"


def test_lined_up_columns_are_cut_under_their_headings():
    roster = read(
        "Harbour Pairing 4.2\n"
        "Town Hall, Saturday\n"
        "\n"
        "No. Name              Rtg  Club\n"
        "--- ---------------- ----  ---------\n"
        "  1 Zoë Arden        1820  Hill\n"
        "  2 Sam Lee                Riverside\n"
        "Printed on 2 January at the Town Hall\n"
    )
    assert pairs(roster) == TWO
    assert [entrant.rating for entrant in roster.entrants] == [1820, None]
    assert [entry.line for entry in roster.skipped] == [1, 2, 5, 8]


@pytest.mark.parametrize(
    "text",
    [
        "012 Harbour Cup\n022 Leeds\n001    1 w    Arden, Zoe                        1820 ENG\n",
        "*M02.01.2027 Harbour Cup\n*A\nZoe Arden 2410 2\n*** END OF FILE ***",
        "Harbour Cup\nZoe Arden 2410 2 1388 +3\nSam Lee 388 +1 2402 3",
        "Harbour Cup\nLeeds\nZoë Arden      Hill\nSam Lee        Riverside",
        "Name      Club\nZoë Ardenshaw Hill\nSam Lee   Riverside",
    ],
)
def test_lined_up_columns_that_cannot_be_cut_are_refused(text):
    assert refusal(text).code == "unsupported_format"


def test_stray_spaces_are_no_columns():
    assert names(read("1.   Ann  Lee\n2.   Bob  Day\n3.   Cy    Fox")) == ["Ann Lee", "Bob Day", "Cy Fox"]
    assert pairs(read("Name       , Club\nZoë Arden  , Hill\nSam Lee    , Riverside")) == TWO


def test_a_title_with_a_year_is_no_player_in_a_tsh_division():
    assert names(read("Harbour Cup 2027\nArden, Zoë 1410\nLee, Sam 1990")) == ["Zoë Arden", "Sam Lee"]


@pytest.mark.parametrize(
    ("cell", "rating", "warnings"),
    [
        *((cell, 1820, 0) for cell in ("1820", "1,820", "1.820", "1 820", "1820.0", "1819,6", "１８２０")),
        *((cell, None, 0) for cell in ("", "0", "unrated", "n/a")),
        *((cell, None, 1) for cell in ("18200", "4.5", "-1820", "about 1800")),
    ],
)
def test_a_rating_is_read_however_it_is_written(cell, rating, warnings):
    roster = read(f"Name;Rating\nSue;{cell}")
    assert (roster.entrants[0].rating, len(roster.warnings)) == (rating, warnings)


@pytest.mark.parametrize(
    "text",
    [
        "Nombre,Apellidos del alumno\nAna María,Ruiz Gil\nJosé Luis,Paz Gil",
        "Name,Họ\nVăn Dũng,Nguyễn\nThị Mai,Trần",
        "Nom;Prénom de l'élève\nLe Gall;Zoë\nDe Vries;Bo",
        "Name,Last name of team member\nAnn,Lee\nBo,Park",
        "Name,Preferred last name\nAnn,Lee\nBo,Park",
    ],
)
def test_a_column_whose_heading_names_part_of_a_name_is_never_passed_over(text):
    with pytest.raises(UnreadableFile) as refused:
        read_roster(text.encode())
    assert refused.value.code == "name_column_unclear"


def test_names_with_a_rating_lined_up_beside_them_are_not_entered_with_their_title():
    with pytest.raises(UnreadableFile, match="another program's file"):
        read_roster(b"Spring Open\nCity Hall\nAnn Lee  1820\nBo Park  1500")


def test_a_surname_that_was_also_typed_with_the_name_comes_once():
    assert names(read_roster(b"Name,Surname\nAnn Lee,Lee\nBo,Park")) == ["Ann Lee", "Bo Park"]
