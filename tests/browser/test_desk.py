"""The desk's keys, and the pages of the record."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.screens import fill, press, rule, shows


@pytest.fixture
def club(server):
    return server.new_club()


def challenged(club):
    return club.game().called().play("challenges", seat=2, target=1)


def rulings(game):
    return [event["data"] for event in game.events() if event["type"] == "case_settled"]


def type_outside_a_field(desk, text):
    """In one go, since on a busy machine real keys may come seconds apart."""
    press_key = "document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))"
    desk.evaluate(f"(text) => [...text].forEach((key) => {press_key})", text)


def test_no_typing_rules_on_a_case_that_was_not_chosen(screens, club):
    first, second = challenged(club), challenged(club)
    desk = screens.signed_in(club, "Ravi", "/desk")
    rule(desk, "Table 1", "m")
    desk.keyboard.type("It was ")
    first.play("rulings", by=first.referee, case=7, choice="valid")
    shows(desk, "ruled that NOSE is valid")
    desk.keyboard.type("just very invalid\n")
    expect(desk.get_by_label("Remark").first).to_have_value("It was just very invalid")
    screens.inspect(desk, "desk-settled-elsewhere")
    type_outside_a_field(desk, "so just rule it invalid")
    expect(desk.locator(".case h2")).to_have_text("Table 1")
    press(desk, "Keep the remark")
    shows(desk, "Remark by Ravi")

    desk.get_by_role("link", name="Next case").click()
    expect(desk.locator(".case h2")).to_have_text("Table 2")
    expect(desk.locator(".rulings button").first).to_be_enabled()
    type_outside_a_field(desk, "a valid word, I believe")
    expect(desk.locator(".rulings button").first).to_be_enabled()
    assert rulings(second) == []
    rule(desk, "Table 2", "v")
    shows(desk, "No case is waiting")


def test_a_ruling_against_the_list_its_record_and_a_protest(screens, club):
    game = challenged(club)
    desk = screens.signed_in(club, "Dee", "/desk")
    rule(desk, "Bob challenges NOSE", "i")
    shows(desk, "pick the reason")
    desk.keyboard.type("Visibly Tim's slip\n")
    shows(desk, "Dee ruled that NOSE is invalid, against the word list")
    assert rulings(game)[0]["reason"] == "Another reason"
    press(desk, "Remove NOSE from")
    shows(desk, "New games use it")

    game.play("scores", seat=2).play("warnings", by=game.referee, seat=2, reason="Delaying play")
    game.called().play("challenges", seat=2, target=1)
    shows(desk, "Earlier rulings on NOSE")
    shows(desk, "Warned Bob")
    screens.inspect(desk, "desk-precedent")
    rule(desk, "NOSE", "v")
    shows(desk, "No case is waiting")
    game.play("endings", reason="Time").play("confirmations")

    desk.goto("/audit")
    screens.inspect(desk, "audit-decisions")
    desk.get_by_role("row", name="Visibly Tim").get_by_role("link", name="Case 7").click()
    desk.get_by_text("Protest this ruling").click()
    fill(desk, Grounds="It is in the list")
    press(desk, "Lodge the protest")
    shows(desk, "The protest is on the referee's desk")
    desk.goto("/desk")
    shows(desk, "This protest is against your own decision")
    desk.keyboard.press("n")
    shows(desk, "Sue gains 40; Bob loses 50")
    screens.inspect(desk, "desk-protest")
    rule(desk, "Sue protests", "r")
    desk.keyboard.press("1")
    shows(desk, "the protest by Sue succeeds")
    assert [seat["total"] for seat in game.state()["seats"]] == [80, 0]

    desk.goto(f"{game.path}/cases/7")
    screens.inspect(desk, "case")
    assert len(re.findall(rb"/Type\s*/Page\b", desk.pdf(format="Letter"))) == 1
    press(desk, "Erase")
    shows(desk, "it was erased")


def test_a_tie_of_four_is_ruled_by_taps_or_by_seat_numbers(screens, club):
    games = [club.game("Sue", "Bob", "Ana", "Kit").play("draws", tiles="NOSEHRATILCD") for _ in range(2)]
    for game in games:
        for seat, word in enumerate(("NOSE", "HORSE", "TRAIL", "CHILD"), 1):
            game.play("calls", seat=seat, word=word, tied=seat > 1)
    desk = screens.signed_in(club, "Ravi", "/desk", "phone")
    expect(desk.locator(".rulings button")).to_have_count(4)
    for name in ("Kit", "Kit", "Bob", "Sue", "Ana"):
        desk.get_by_role("button", name=name).tap()
    shows(desk, "Bob scores 50; Sue scores 25; Ana scores 45; Kit scores 35")
    screens.inspect(desk, "desk-tie-of-four")
    desk.get_by_role("button", name="Kit").tap()
    rule(desk, "Table 2", "5")
    desk.keyboard.type("3142")
    shows(desk, "No case is waiting")
    assert [rulings(game)[0]["choice"] for game in games] == ["2,1,3,4", "3,1,4,2"]
    assert rulings(games[1])[0]["reason"] == "I heard who began first"
