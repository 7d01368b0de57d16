"""An evening that does not go to plan: an absence, a no-show, a late correction and a game for third place."""

from playwright.sync_api import expect

from tests.support.screens import fill, press, shows

NAMES = ("Ada Fox", "Eli Ray", "Gus Orr", "Joy Pym", "Kit Lowe", "Mo Shah", "Nell Dean")


def score(api, path, number, table, totals):
    scores = [{"entrant": each, "total": total} for each, total in zip(table["entrants"], totals, strict=True)]
    body = {"scores": scores, "reason": "Recorded wrongly"}
    assert api.post(f"{path}/rounds/{number}/tables/{table['number']}/results", json=body).status_code == 201


def test_an_evening_with_absences_and_a_late_correction(screens, live_club):
    api = live_club.client("director")
    made = api.post("/tournaments", json={"name": "Wet Sunday", "table_size": 2, "rounds": 1, "public": True})
    path = f"/tournaments/{made.json()['id']}"
    ids = [api.post(f"{path}/entrants", json={"name": name, "checked_in": name < "M"}).json()["id"] for name in NAMES]

    dee = screens.signed_in(live_club, "Dee", f"{path}/entrants/{ids[-1]}")
    dee.get_by_label("Round 1").check()
    screens.inspect(dee, "will-miss")
    press(dee, "Save the entry")
    expect(dee.locator(f"#entrant-{ids[-1]}")).to_contain_text("will miss round 1")

    dee.goto(path)
    press(dee, "Pair round 1")
    shows(dee, "These have not checked in, and will be given seats: Mo Shah.")
    press(dee, "Pair anyway")
    shows(dee, "Not checked in: Mo Shah")
    press(dee, "Release round 1")
    dee.locator("#table-3").get_by_role("link", name="Paper result").click()
    press(dee, "Save the result")
    shows(dee, "Type the total, or choose “Did not come”")
    dee.locator("select[name^=left-]").last.select_option(label="Did not come")
    screens.inspect(dee, "no-show")
    press(dee, "Save the result")
    expect(dee.locator("#table-3")).to_contain_text("walkover")
    first, second, third = api.get(f"{path}/rounds/1").json()["tables"]
    score(api, path, 1, first, (400, 100))
    score(api, path, 1, second, (300, 200))

    dee.goto(f"{path}/standings")
    shows(dee, "1 walkover")
    screens.inspect(dee, "no-show-standings")

    api.post(f"{path}/rounds", json={"cut": 4})
    for table in api.post(f"{path}/rounds/2/release").json()["tables"]:
        score(api, path, 2, table, (300, 200))
    dee.goto(path)
    press(dee, "Seat the final, and a table for third place")
    press(dee, "Release the final")
    expect(dee.locator("#table-2")).to_contain_text("for third place")
    score(api, path, 1, third, (500, 100))
    shows(dee, "corrected too late for this knockout")
    screens.inspect(dee, "third-place")

    phone = screens.open(live_club.server, path.replace("/tournaments/", "/t/"), "phone")
    fill(phone, Find_my_table="Nell Dean")
    phone.keyboard.press("Enter")
    shows(phone, "An earlier result was corrected")
    screens.inspect(phone, "missed-a-round")
