"""A director imports a roster as it came, keeps a season, and starts the next week from the last."""

from playwright.sync_api import expect

from tests.support.screens import fill, press, shows

ROSTER = (
    "Member no;Name;Club/City;Ticket;Status\r\n"
    "12;Mae O’Neill;Hill School;Player;Attending\r\n"
    "31;Élodie Muñoz;Riverside;Player;Checked In\r\n"
    ";Anne Lee;;Player;Maybe\r\n"
    "7;Una Quill;Riverside;Player;Refunded\r\n"
).encode("mac-roman")


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def play(director, tournament, *names):
    """One table on paper, which finishes in the order of the names."""
    ids = {row["name"]: row["id"] for row in director.get(f"{tournament}/entrants").json()["results"]}
    director.post(f"{tournament}/rounds")
    director.post(f"{tournament}/rounds/1/release")
    scores = [{"entrant": ids[name], "total": 400 - 10 * at} for at, name in enumerate(names)]
    director.post(f"{tournament}/rounds/1/tables/1/results", json={"scores": scores}).raise_for_status()


def test_from_a_roster_to_a_seasons_public_table(screens, server):
    club = server.new_club()
    director = club.client("director")
    club.game("Ann Lee", "Bob")
    first = "/tournaments/" + director.post("/tournaments", json={"name": "Week 1", "rounds": 1}).json()["id"]
    page = screens.signed_in(club, "Dee", f"{first}/entrants", "phone")

    page.locator("input[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": ROSTER})
    fill(page, Or_paste_names="Somebody Else")
    press(page, "Preview")
    shows(page, "Which is to be imported?")
    page.get_by_label("The file", exact=True).check()
    page.get_by_text("How it is read").click()
    page.get_by_label("Encoding").select_option("cp1252")
    press(page, "Preview")
    shows(page, "ƒlodie")
    page.get_by_label("Encoding").select_option("mac-roman")
    press(page, "Preview")
    shows(page, "Élodie Muñoz")
    expect(page.get_by_role("button", name="Enter 3 players")).to_be_in_viewport()
    expect(page.locator("#unused-columns")).to_contain_text("Ticket")
    page.get_by_label("Who Anne Lee is").select_option(label="The same as Ann Lee")
    screens.inspect(page, "import-preview")
    page.get_by_role("button", name="Enter 3 players").dblclick()
    shows(page, "3 playing")
    play(director, first, "Ann Lee", "Mae O’Neill", "Élodie Muñoz")
    director.post(f"{first}/closings")

    follow(page, "Tournaments")
    follow(page, "Seasons")
    follow(page, "New season")
    fill(page, Name="Winter League", Best_results_that_count=1, Points_by_place="1 2 3")
    page.get_by_label("Week 1").check()
    page.get_by_label("Anyone with the link").check()
    press(page, "Start the season")
    shows(page, "may never rise")
    fill(page, Points_by_place="5, 3, 1")
    screens.inspect(page, "new-season")
    press(page, "Start the season")
    shows(page, "best result counts")
    season = page.url

    follow(page, "Start from last week")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Week 2")
    screens.inspect(page, "start-from-last-week")
    page.get_by_role("button", name="Create the tournament").dblclick()
    shows(page, "3 playing, 0 checked in")
    second, _ = director.get("/tournaments").json()["results"]
    page.goto(season)
    play(director, f"/tournaments/{second['id']}", "Élodie Muñoz", "Ann Lee", "Mae O’Neill")
    shows(page, "Ahead of Élodie Muñoz on 2nd places, 1 to 0.")
    screens.inspect(page, "season")
    visitor = screens.open(server, f"/s/{season.rpartition('/')[2]}", "phone")
    expect(visitor.locator("tbody strong")).to_have_text(["5", "5", "3"])
    screens.inspect(visitor, "season-public")
