"""A table that keeps score on paper, and enters just its totals on the pad."""

import pytest
from playwright.sync_api import expect

from tests.support.pad import Pad
from tests.support.screens import press, shows
from tests.support.server import eventually


class PaperTable:
    def __init__(self, screens, club):
        self.club = club
        self.director = club.client("director")
        created = self.director.post("/tournaments", json={"name": "Juniors", "totals_only": True})
        self.path = f"/tournaments/{created.json()['id']}"
        for name in ("Ann", "Bob", "Cy", "Di"):
            self.director.post(f"{self.path}/entrants", json={"name": name})
        self.director.post(f"{self.path}/rounds")
        [table] = self.director.post(f"{self.path}/rounds/1/release").json()["tables"]
        self.game_path = f"/games/{table['game']}"
        self.names = [seat["display_name"] for seat in self.game()["seats"]]
        token = self.director.get(f"{self.game_path}/tokens").json()["table"]
        self.page = screens.open(club.server, f"/pad#{token}", "phone")

    def game(self):
        return self.director.get(self.game_path).json()

    def tap(self, name):
        self.page.wait_for_timeout(500)  # or a tap at the place of the last is taken for a slip
        press(self.page, name)

    def type(self, totals, cards):
        for at, (total, count) in enumerate(zip(totals, cards, strict=True)):
            self.page.get_by_label("Total", exact=True).nth(at).fill(str(total))
            self.page.get_by_label("Number of cards").nth(at).fill(str(count))
        self.page.get_by_role("radio").first.check()
        self.tap("Check the totals")

    def confirm(self):
        self.tap(f"I am {self.names[1]}, and this is right")


@pytest.fixture
def table(screens, server):
    return PaperTable(screens, server.new_club())


def test_totals_are_questioned_confirmed_by_a_second_player_and_sent_once(screens, table):
    page = table.page
    shows(page, "How will you keep score?")
    screens.inspect(page, "pad-totals-choice")
    table.tap("On paper")
    eventually(lambda: table.game()["round_begun"])
    table.tap("Call referee")
    table.tap("Call the referee")
    shows(page, "The referee has been called")
    table.type([285, 3100, 28, 285], [3, 1, 0, 2])
    shows(page, "has 3100, which is very high")
    shows(page, "has 28, but every score ends in 0 or 5")
    expect(page.get_by_role("dialog").locator(".notice")).to_have_count(2)
    screens.inspect(page, "pad-totals-doubts")
    table.tap("I slipped")
    page.reload()
    expect(page.get_by_label("Total", exact=True).first).to_have_value("285")
    screens.inspect(page, "pad-totals-form")

    page.context.set_offline(True)
    table.type([285, 310, 280, 285], [3, 1, 0, 2])
    expect(page.get_by_role("button", name="and this is right")).to_have_count(3)
    expect(page.get_by_role("button", name=f"I am {table.names[0]}")).to_have_count(0)
    screens.inspect(page, "pad-totals-confirming")
    table.confirm()
    shows(page, "Totals, not yet sent")

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace("hall.test", "127.0.0.1"))
        route.abort()

    page.route("**/batches", lose_the_answer, times=1)
    page.context.set_offline(False)
    shows(page, "Final places")
    screens.inspect(page, "pad-totals-final")
    game = table.game()
    assert [(seat["total"], seat["place"]) for seat in game["seats"]] == [(285, 3), (310, 1), (280, 4), (285, 2)]
    assert [case["kind"] for case in game["cases"]] == ["summons"]
    events = table.director.get(f"{table.game_path}/events").json()["results"]
    [entered] = [event for event in events if event["type"] == "totals_entered"]
    assert (entered["actor"]["id"], entered["data"]["witness"]) == (game["seats"][0]["player"], 2)
    for name, path in {"game": table.game_path, "settings": f"{table.path}/settings", "night": "/night"}.items():
        screens.inspect(screens.signed_in(table.club, "Dee", path), f"totals-{name}")


def test_totals_that_come_after_a_result_are_kept_on_the_pad_and_overwrite_nothing(table):
    table.tap("On paper")
    table.page.context.set_offline(True)
    table.type([285, 310, 280, 285], [3, 1, 0, 2])
    table.confirm()
    other_phone = {"seat": 3, "witness": 4, "totals": [200] * 4, "cards": [0] * 4}
    table.director.post(f"{table.game_path}/totals", json=other_phone)
    table.page.context.set_offline(False)
    shows(table.page, "The game had a result already, so yours were not sent")
    table.tap("Show")
    shows(table.page, f"{table.names[1]} 310 with 1 card")
    assert [seat["total"] for seat in table.game()["seats"]] == [200] * 4


def test_a_table_can_keep_the_full_score_and_is_told_when_it_must(table):
    table.tap("On this phone")
    shows(table.page, "Who is keeping score?")
    table.tap("Just the totals")
    shows(table.page, "At the end, type the totals")
    table.director.post(f"{table.path}/settings", json={"totals_only": False})
    shows(table.page, "can no longer enter just its totals")
    table.tap("OK")
    Pad(table.page).spell(table.names[0], "NOSE")
    table.director.post(f"{table.path}/settings", json={"totals_only": True})
    Pad(table.page).spell(table.names[1], "HORSE").expect_points(40, 35, 0, 0)
