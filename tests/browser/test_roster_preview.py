"""A director says what a roster's columns mean, and who its rows are."""

from playwright.sync_api import expect

from tests.support.screens import fill, press, shows

ROSTER = """Name;Sloinne;School;Member no;Rating
Tom;Young;Oak Primary;12;1820
Ann;Lee;Harbour;;
Ann;Lee;Harbour;;"""


def test_from_a_question_about_a_column_to_the_right_entrants(screens, server):
    club = server.new_club()
    director = club.client("director")
    director.post("/players", json={"name": "Maria Old", "member_number": "12"}).raise_for_status()
    cup = "/tournaments/" + director.post("/tournaments", json={"name": "Cup", "rounds": 1}).json()["id"]
    page = screens.signed_in(club, "Dee", f"{cup}/entrants", "phone")

    fill(page, Or_paste_names=ROSTER)
    press(page, "Preview")
    shows(page, 'part of them may be in "Sloinne"')
    screens.inspect(page, "import-question")
    page.get_by_role("combobox", name="Sloinne").select_option(label="Family name")
    press(page, "Preview")
    shows(page, "Ann Lee is on lines 3 and 4.")
    expect(page.get_by_label("Who Tom Young is")).to_have_value("")
    page.get_by_label("Leave out Ann Lee, line 4").check()
    screens.inspect(page, "import-rows")
    page.locator("#preview").get_by_role("button").click()
    shows(page, "Entered 2 players. Left out 1 row.")
    assert [row["name"] for row in director.get(f"{cup}/entrants").json()["results"]] == ["Tom Young", "Ann Lee"]
