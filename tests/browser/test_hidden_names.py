"""A child finds their table where only initials show."""

from playwright.sync_api import expect

from tests.support.screens import fill, shows


def test_a_child_with_a_double_asks_the_desk_and_the_phone_then_remembers(screens, server):
    club = server.new_club()
    director = server.client(club.tokens["director"])
    cup = director.post("/tournaments", json={"name": "Schools Cup", "public": True, "table_size": 2}).json()["id"]
    director.post(f"/tournaments/{cup}/privacy", json={"names": "initials"})
    for name in ("Ann Lee", "Abe Long", "Ann Moss", "Zoë Arden"):
        director.post(f"/tournaments/{cup}/entrants", json={"name": name, "group": "Oak"})
    director.post(f"/tournaments/{cup}/rounds", json={})
    director.post(f"/tournaments/{cup}/rounds/1/release", json={})

    phone = screens.open(server, f"/t/{cup}", "phone")
    fill(phone, Find_my_table="Abe Long")
    shows(phone, "Not sure which is you?")
    screens.inspect(phone, "find-by-initials")

    desk = screens.signed_in(club, "Ravi", f"/tournaments/{cup}/who-is-who")
    expect(desk.locator("#who-is-who li", has_text="Abe Long")).to_contain_text("A. L. (Oak #2)")
    screens.inspect(desk, "who-is-who")

    phone.locator("#matches").get_by_role("link", name="A. L. (Oak #2)").click()
    phone.get_by_role("link", name="This is me").click()
    expect(phone.locator("#player-card h2")).to_contain_text("A. L. (Oak #2)")
    shows(phone, "Not you?")
