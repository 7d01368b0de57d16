import csv
import io
import json
import re
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clubs.uploads.errors import UnreadableFile
from clubs.uploads.roster_columns import Choices
from clubs.uploads.rosters import read_roster

SAMPLES = Path(__file__).parents[2] / "data" / "rosters"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
TWO = [["Zoë Arden", "Hill"], ["Sam Lee", "Riverside"]]


def read(text, **columns):
    chosen = {field.removesuffix("_column"): choice for field, choice in columns.items() if choice}
    return read_roster(text.encode(), Choices(chosen))


def pairs(roster):
    return [[entrant.name, entrant.group] for entrant in roster.entrants]


def refusal(text, **columns):
    with pytest.raises(UnreadableFile) as caught:
        read(text, **columns)
    return caught.value


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_entrants(name):
    assert pairs(read_roster((SAMPLES / name).read_bytes())) == EXPECTED[name]


@pytest.mark.parametrize(
    "text",
    [
        "Club\tPlayer name\rHill\tZoë Arden\rRiverside\tSam Lee",
        "Order #,Name,Club\n#N/A,Zoë Arden,Hill\n#102,Sam Lee,Riverside",
        "sep=;\nName;Team\nZoë Arden;Hill\nSam Lee;Riverside",
        "Players\nName,School\nZoë Arden,Hill\nName,School\nSam Lee,Riverside\nTotal,2",
        "last_name,FirstName,Club name\nArden,Zoë,Hill\nLee,Sam,Riverside",
        "Name,Surname,School / Club\nZoë,Arden,Hill\nSam,Lee,Riverside",
        "Player,Name,Parent name,Group\n1,Zoë Arden,Al Arden,Hill\n2,Sam Lee,Jo Lee,Riverside",
        '"Name", "Group"\n"Zoe\u0308\u00a0Arden\u200b" , "Hill"\n"Sam\nLee", "Riverside"',
        "| Name | Group |\n|---|---|\n| Zoë Arden | Hill |\n| Sam Lee | Riverside |",
    ],
)
def test_other_layouts_give_the_same_entrants(text):
    assert pairs(read(text)) == TWO


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Winter Open\n1. Sue\n2) Bob", ["Sue", "Bob"]),
        ("Players:\n- Sue\n- Count Basie", ["Sue", "Count Basie"]),
        ("1,Sue,s@example.org\n2,Bob,b@example.org", ["Sue", "Bob"]),
        ("Sue\nSam Lee, Jr.", ["Sue", "Sam Lee, Jr."]),
        ("Name\nArden, Zoë\nLee, Sam", ["Arden, Zoë", "Lee, Sam"]),
        ("李\nSue", ["李", "Sue"]),
    ],
)
def test_pasted_text_gives_a_name_a_line(text, names):
    assert [entrant.name for entrant in read(text).entrants] == names


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Who,Where\nSue Day,Hill School\nBo Lee,Oak Primary", ["Who", "Where"]),
        ("Who,Club\nSue,Hill", ["Who", "Club"]),
        ("Sue Day, Hill School\nBo Lee, Oak Primary", ["Column 1", "Column 2"]),
        ("Sue Day, Academy\nBo Lee, Oak", ["Column 1", "Column 2"]),
        ("Sue, Hill\nBo, Oak", ["Column 1", "Column 2"]),
        ("Player,Student\nSue,Bob", ["Player", "Student"]),
        ("Group\nHill\nRiverside", ["Group"]),
        ("Last name,Club\nArden,Hill", ["Last name", "Club"]),
        ("Sue\nAnn\nBob, Hill", ["Column 1", "Column 2"]),
        ("1,Sue,Hill\n2,Bob,Hill", ["Column 1", "Column 2", "Column 3"]),
    ],
)
def test_an_unclear_name_column_is_asked_about(text, columns):
    error = refusal(text)
    assert (error.code, error.extra["columns"]) == ("name_column_unclear", columns)


def test_columns_can_be_chosen_by_heading_or_by_number():
    rows = "Zoë Arden,Hill\nSam Lee,Riverside"
    assert pairs(read("Who,Where\n" + rows, name_column="who", group_column="Where")) == TWO
    assert pairs(read(rows, name_column="Column 1", group_column="2")) == TWO


def test_a_column_that_is_not_there_is_refused():
    assert refusal("Name,Group\nSue,Hill", name_column="Who").code == "name_column_unclear"
    assert refusal("Name,Group\nSue,Hill", group_column="Where").code == "group_column_unclear"


@pytest.mark.parametrize(
    "line",
    [",Hill", "x" * 81, "Bo\x7fb", "12", "b@example.org", "#REF!", "ZoÃ«", "<b>Bob</b>", '"Bob,Hill', "Lee, Sam,Hill"],
)
def test_a_doubtful_line_is_listed_and_spoils_no_other(line):
    roster = read(f"Name,Group\nZoë Arden,Hill\n{line}\nSam Lee,Riverside")
    assert pairs(roster) == TWO
    assert [entry.line for entry in roster.skipped] == [3]


def test_a_workbook_gives_the_sheet_with_names_and_fills_in_merged_groups():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Doors open at six"])
    sheet = book.create_sheet("Entrants")
    for row in [("Name", "School"), ("Sue", "Hill"), ("Bob",), ("Ann",)]:
        sheet.append(row)
    sheet.merge_cells("B2:B3")
    book.save(file)
    roster = read_roster(file.getvalue())
    assert pairs(roster) == [["Sue", "Hill"], ["Bob", "Hill"], ["Ann", ""]]
    assert [entry.text for entry in roster.skipped] == ["Sheet"]


def test_a_roster_holds_from_one_to_a_thousand_entrants():
    assert len(read("Sue\n" * 1000).entrants) == 1000
    assert refusal("Sue\n" * 1001).code == "too_many_entrants"
    assert refusal("Name,Group\n").code == refusal("").code == "no_entrants"


@given(
    st.lists(st.sampled_from([*'\n\n\t,,;"# 1\0é', "Name", "Group", "First", "Last", "Sue", "Total"])).map("".join),
    st.sampled_from([None, "Name", "Sue", "2"]),
    st.sampled_from([None, "none", "Group", "3"]),
)
def test_any_text_gives_storable_names_or_a_refusal(text, name_column, group_column):
    try:
        roster = read(text, name_column=name_column, group_column=group_column)
    except UnreadableFile:
        return
    assert all(0 < len(entrant.name) <= 80 and entrant.name.isprintable() for entrant in roster.entrants)


@pytest.mark.parametrize("path", sorted((SAMPLES / "variants").iterdir()), ids=lambda path: path.name)
def test_a_sample_saved_another_way_gives_the_same_entrants(path):
    assert pairs(read_roster(path.read_bytes())) == EXPECTED["clean.csv"]


@pytest.mark.parametrize(
    "heading", ["Club/City", "City / Club", "HomeClubTown", "Which school are you from?", "team_affiliation", "Club(s)"]
)
def test_a_group_is_found_under_any_heading_that_asks_for_one(heading):
    roster = read(f"Name,{heading}\nZoë Arden,Hill\nSam Lee,Riverside")
    assert (pairs(roster), roster.unused_columns) == (TWO, ())


@pytest.mark.parametrize(
    ("heading", "value"),
    [("School year", "Five"), ("Team captain", "Al"), ("Club #", "7"), ("In a club?", "Yes"), ("City", "Leeds")],
)
def test_a_column_that_is_not_used_is_named(heading, value):
    roster = read(f"Name,{heading}\nSue,{value}")
    assert (pairs(roster), roster.unused_columns) == ([["Sue", ""]], (heading,))


def test_of_two_group_columns_the_plainer_is_used_and_the_other_is_named():
    roster = read("Name,Club/City,School,\nSue,Leeds,Hill,vegan")
    assert (pairs(roster), roster.unused_columns) == ([["Sue", "Hill"]], ("Club/City", "Column 4"))


@pytest.mark.parametrize(
    ("heading", "coming", "not_coming"),
    [
        ("Attendee Status", "Checked In", "Not Attending"),
        ("Order status", "Partially refunded", "REFUNDED"),
        ("status", "", "canceled"),
        ("Registration Status", "Not checked in", "Waitlisted"),
        ("Payment status", "No", "Refunded"),
        ("RSVP", "No response", "Can’t go"),
        ("Are you coming?", "Yes", "No, sorry"),
        ("Will you be attending the Winter Open?", "Yes, I'll be there", "Sorry, can't make it"),
        ("Cancelled", "No", "TRUE"),
    ],
)
def test_someone_who_is_not_coming_is_left_out_with_the_reason(heading, coming, not_coming):
    roster = read(f"Name\t{heading}\nSue\t{coming}\nBob\t{not_coming}")
    assert pairs(roster) == [["Sue", ""]]
    assert [(entry.line, entry.why) for entry in roster.skipped] == [(3, f'not coming: "{heading}" is "{not_coming}"')]


def test_a_status_that_says_neither_is_entered_with_a_warning():
    assert read("Name,Status\nSue,Maybe").warnings == ('Sue is taken to be coming, with the status "Maybe".',)


@pytest.mark.parametrize(
    "text",
    [
        "Arden, Zoë 1410\nLee, Sam 0",
        "# Division A\nArden, Zoë\t1410 ; \nLee, Sam\t988 ; \n",
        "Arden, Zoë 1410 2 0; 388 -50; board 1 0; p12 1 0\nLee, Sam 22 1; 40; p12 2\nVale, Ann 0 0; 50; off -50",
        "Arden, Zoë 1410 2; 388,\nLee, Sam 1322 1; 351,",
        "Zoë Arden 1410 2; 388\nSam Lee 1322 1; 351",
    ],
)
def test_a_tsh_division_gives_its_players_with_given_names_first(text):
    assert pairs(read(text)) == [["Zoë Arden", ""], ["Sam Lee", ""]]


TSH = ["# Division A", "Arden, Zoë 1410 2; 388; team Hill", "Lee, Sam 0 1; 351; team Riverside"]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("cut_at", [",", ";", "[,;]", "nothing"])
def test_a_tsh_division_reads_the_same_once_a_spreadsheet_has_saved_it(cut_at, separator, quoting):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows(re.split(cut_at, line) for line in TSH)
    roster = read(saved.getvalue())
    assert pairs(roster) == TWO
    assert [entrant.line for entrant in roster.entrants] == [2, 3]


def test_a_tsh_division_reads_the_same_from_a_workbook():
    book = openpyxl.Workbook()
    for line in TSH:
        book.active.append(line.split(","))
    book.save(saved := io.BytesIO())
    assert pairs(read_roster(saved.getvalue())) == TWO


def test_a_table_of_names_and_rooms_is_not_taken_for_a_saved_tsh_division():
    assert pairs(read("Sue;Room 101\nBob;Room 102", name_column="1", group_column="2"))[0] == ["Sue", "Room 101"]


def test_a_saved_tsh_division_whose_surnames_were_moved_is_asked_about():
    with pytest.raises(UnreadableFile, match="which column holds the names"):
        read("Zoë 1410 2; 388,Arden\nSam 1322 1; 351,Lee")


def test_a_tsh_division_keeps_teams_and_suffixes_and_lists_other_lines():
    roster = read("Lee, Sam, Jr. 1410 ; ; team Hill\nde la Cruz, Mary Jo 900 ;\nlate entries")
    assert pairs(roster) == [["Sam Lee Jr.", "Hill"], ["Mary Jo de la Cruz", ""]]
    assert [entry.line for entry in roster.skipped] == [3]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ("Sue, 1410\nBob, 1322", ["Sue", "Bob"]),
        ('"Lee, Sam",1410\n"Arden, Zoë",1322', ["Lee, Sam", "Arden, Zoë"]),
        ("Name\tRating\nLee, Sam\t1410\nArden, Zoë\t1322", ["Lee, Sam", "Arden, Zoë"]),
    ],
)
def test_other_rosters_with_numbers_are_not_taken_for_tsh(text, names):
    assert [entrant.name for entrant in read(text).entrants] == names


@pytest.mark.parametrize("heading", ["Member number", "Member #", "Membership No.", "member_id", "NASPA ID"])
def test_a_member_number_and_a_division_are_read(heading):
    roster = read(f"No.,Name,{heading},Div\n1,Sue,AA0042,A\n2,Bob,new,B\n3,Ann,0,B\n4,SUE,aa0042,A")
    assert [(each.member_number, each.division) for each in roster.entrants] == [("AA0042", "A"), ("", "B"), ("", "B")]
    assert [entry.why for entry in roster.skipped] == ["line 2 has the same name and member number"]


def test_a_family_that_shares_a_member_number_is_kept_with_a_warning():
    roster = read("Name,Member no\nSue Lee,42\nSam Lee,42")
    assert len(roster.entrants) == 2
    assert roster.warnings == ("2 people have the member number 42, so they are matched by name.",)


@pytest.mark.parametrize("heading", ["No.", "ID", "#", "Player #"])
def test_a_row_number_is_a_member_number_only_if_chosen(heading):
    text = f"{heading},Name\n7.0,Sue"
    assert read(text).entrants[0].member_number == ""
    assert read(text, member_column=heading).entrants[0].member_number == "7"


def test_a_wrong_guess_at_the_encoding_can_be_overruled():
    data = "Mae O’Neill\nÉlodie Muñoz".encode("cp1252")
    assert "Check the accented letters" in read_roster(data).warnings[0]
    assert pairs(read_roster(data, encoding="cp1252")) == [["Mae O’Neill", ""], ["Élodie Muñoz", ""]]
