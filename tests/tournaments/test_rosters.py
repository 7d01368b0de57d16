import io
import json
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from uploads.errors import UnreadableFile
from uploads.rosters import read_roster

SAMPLES = Path(__file__).parents[1] / "data" / "rosters"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
TWO = [["Zoë Arden", "Hill"], ["Sam Lee", "Riverside"]]


def read(text, **columns):
    return read_roster(text.encode(), **columns)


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
        ("Who,Where\nSue,Hill", ["Who", "Where"]),
        ("Player,Student\nSue,Bob", ["Player", "Student"]),
        ("Group\nHill\nRiverside", ["Group"]),
        ("Last name,Club\nArden,Hill", ["Last name", "Club"]),
        ("Sue\nAnn\nBob, Hill", ["Bob", "Hill"]),
        ("1,Sue,Hill\n2,Bob,Hill", ["Column 1", "Column 2", "Column 3"]),
    ],
)
def test_an_unclear_name_column_is_asked_about(text, columns):
    error = refusal(text)
    assert (error.code, error.extra) == ("name_column_unclear", {"columns": columns})


def test_columns_can_be_chosen_by_heading_or_by_number():
    rows = "Zoë Arden,Hill\nSam Lee,Riverside"
    assert pairs(read("Who,Where\n" + rows, name_column="who", group_column="Where")) == TWO
    assert pairs(read(rows, name_column="Column 1", group_column="2")) == TWO


def test_a_column_that_is_not_there_is_refused():
    assert refusal("Name,Group\nSue,Hill", name_column="Who").code == "name_column_unclear"
    assert refusal("Name,Group\nSue,Hill", group_column="Where").code == "group_column_unclear"


@pytest.mark.parametrize(
    "line",
    [",Hill", "x" * 81, "Bo\0b", "12", "b@example.org", "#REF!", "ZoÃ«", "<b>Bob</b>", '"Bob,Hill', "Lee, Sam,Hill"],
)
def test_a_doubtful_line_is_listed_and_spoils_no_other(line):
    roster = read(f"Name,Group\nZoë Arden,Hill\n{line}\nSam Lee,Riverside")
    assert pairs(roster) == TWO
    assert [entry.line for entry in roster.skipped] == [3]


def test_namesakes_in_one_group_are_both_kept_with_a_warning():
    roster = read("Name\nSam Lee\nSam Lee")
    assert len(roster.entrants) == 2
    assert "Sam Lee" in roster.warnings[0]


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
    st.sampled_from([None, "", "Group", "3"]),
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
