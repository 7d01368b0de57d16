"""A schools' championship from the director's laptop, with a player's phone and the projector watching."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.screens import fill, press, shows

OPEN = ("Zoë Arden", "José Brandt", "Mae O’Neill", "Søren Vale", "Tam Okoro", "Ida Wren", "Leo Moss", "Nia Ford")
JUNIOR = ("Omar Hale", "Pia Stone", "Raj Dunn", "Uma Birch")
SCHOOLS = ("Hill School", "Riverside", "St Brendan’s")


def tab(page, name):
    page.locator(".tabs").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def score(api, path, number, totals=(400, 300, 200, 100)):
    for table in api.get(f"{path}/rounds/{number}").json()["tables"]:
        scores = [{"entrant": each, "total": total} for each, total in zip(table["entrants"], totals, strict=False)]
        api.post(f"{path}/rounds/{number}/tables/{table['number']}/results", json={"scores": scores})


def take_entries(screens, dee, api):
    dee.get_by_text("Divisions, teams").click()
    fill(dee, Name="Schools Cup", Rounds=1, Divisions="Open, Junior", Players_who_count=2)
    dee.get_by_label("Anyone with the link").check()
    press(dee, "Create the tournament")
    shows(dee, "No entrants yet")
    path = urlsplit(dee.url).path.removesuffix("/entrants")
    for at, name in enumerate(OPEN + JUNIOR):
        entrant = {"name": name, "group": SCHOOLS[at % 3], "division": "Open" if name in OPEN else "Junior"}
        api.post(f"{path}/entrants", json=entrant)
    dee.reload()
    fill(dee.locator("#add-one"), Name="Arden, Zoe")
    dee.keyboard.press("Enter")
    shows(dee, "Zoë Arden (Hill School) is already entered")
    expect(dee.locator("#add-one").get_by_label("Name")).to_have_value("Arden, Zoe")
    expect(dee.locator("#question")).to_be_in_viewport()
    screens.inspect(dee, "entered-twice")
    dee.get_by_role("listitem").filter(has_text="Uma Birch").get_by_role("button", name="Check in").dblclick()
    shows(dee, "1 checked in")
    dee.get_by_role("listitem").filter(has_text="Zoë Arden").get_by_role("link", name="Edit").click()
    fill(dee.locator("#edit-entrant"), Fixed_table=3)
    screens.inspect(dee, "entrant")
    press(dee, "Save the entry")
    shows(dee, "always table 3")
    shows(dee, "1 checked in")
    return path


def play_the_first_round(screens, dee, api, path, phone):
    tab(dee, "Rounds")
    dee.get_by_role("button", name="Pair round 1").dblclick(delay=100)
    shows(dee, "These have not checked in")
    dee.get_by_role("button", name="Pair anyway").dblclick(delay=100)
    shows(dee, "Draft")
    assert not api.get(f"{path}/rounds/1").json()["released"]
    press(dee, "Release round 1")
    fill(phone, Find_my_table="arden zoe")
    expect(phone.locator(".my-table")).to_have_text("Table 3")
    fill(dee.locator("#room"), Minutes=30)
    press(dee, "Start the clock")
    dee.get_by_label("More time for").select_option("2")
    first = api.get(f"{path}/rounds/1").json()["tables"][0]
    scores = [{"entrant": each, "total": 400 - 100 * at} for at, each in enumerate(first["entrants"])]
    api.post(f"{path}/rounds/1/tables/1/results", json={"scores": scores})
    shows(dee, "On paper")
    press(dee, "Extend")
    expect(dee.get_by_role("region", name="Table 2")).to_contain_text(re.compile(r"3[45]:\d\d left"))
    press(dee, "Call time now")
    shows(dee, "Time is up")
    score(api, path, 1)
    expect(dee.get_by_text("On paper")).to_have_count(3)


def test_a_championship_with_divisions_a_tie_at_the_cut_and_a_level_final(screens, live_club):
    api = live_club.client("director")
    dee = screens.signed_in(live_club, "Dee", "/tournaments/new")
    path = take_entries(screens, dee, api)
    public = path.replace("/tournaments/", "/t/")
    phone = screens.open(live_club.server, public, "phone")
    play_the_first_round(screens, dee, api, path, phone)

    dee.get_by_text("Make a cut").click()
    fill(dee, Players_who_make_the_cut=7)
    press(dee, "Seat the cut")
    shows(dee, "These 2 are level, and only 1 can go on")
    screens.inspect(dee, "tie-at-the-cut")
    dee.locator(".tie").get_by_role("checkbox").last.check()
    dee.get_by_label("How it was decided").select_option("By lot")
    press(dee, "Record the decision")
    press(dee, "Release the semi-finals")
    shows(dee, "Take back the release")
    projector = screens.open(live_club.server, f"{public}/projector")
    shows(projector, "Semi-finals")
    screens.inspect(projector, "projector-divisions")
    score(api, path, 2)
    expect(dee.get_by_text("On paper")).to_have_count(2)
    press(dee, "Seat the next knockout round")
    press(dee, "Release the final")
    shows(dee, "Take back the release")
    score(api, path, 3, (400, 400, 200, 100))
    shows(dee, "The title of division Junior is shared")
    press(dee, "Close the tournament")
    shows(dee, "will share the title of division Open")
    screens.inspect(dee, "ask-first")
    press(dee, "Close and sign")
    shows(dee, "Teams, from each group's best 2")
    screens.inspect(dee, "standings-divisions")

    phone.goto(public)
    expect(phone.locator("#player-card")).to_contain_text(re.compile(r"Zoë Arden.*Round 1:\s+table 3", re.DOTALL))
    screens.inspect(phone, "my-card")
