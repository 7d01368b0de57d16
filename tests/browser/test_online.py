"""Two players' browsers and a spectator, in a game that the server deals."""

from playwright.sync_api import expect

from tests.support.screens import press, shows


def test_two_browsers_play_a_round_with_a_challenge(screens, live_club):
    tiles = {"name": "Ten", "tiles": "E1" * 20, "cards": [15, 15, 15, 15]}
    live_club.client().post("/tile-sets", json=tiles)
    live_club.client().post("/dictionaries", data={"name": "One"}, files={"file": b"ZEBRA\n"})
    game = live_club.game(
        mode="online",
        tile_set="ten",
        dictionary="one",
        rules={"drop_seconds": 1, "challenge_seconds": 90, "timer_seconds": 90},
    )
    sue = screens.open(live_club.server, f"/play#{game.tokens['seats'][0]}", "phone")
    bob = screens.open(live_club.server, f"/play#{game.tokens['seats'][1]}")
    spectator = screens.signed_in(live_club, "Vi", f"/watch/{game.id}")
    press(sue, "Draw your tiles")
    shows(sue, "Waiting for Bob")
    screens.inspect(sue, "seat-drawing")
    shows(bob, "Draw your tiles")
    bob.keyboard.press("1")
    for at in range(4):
        sue.locator("button.tile").nth(at).tap()
    screens.inspect(sue, "seat-calling")
    press(sue, "Call it")
    press(sue, "Start the timer")
    shows(bob, "Time to call")
    deadline = game.state()["deadline"]
    bob.reload()
    expect(bob.get_by_label("Your word")).to_be_focused()
    assert game.state()["deadline"] == deadline
    bob.keyboard.type("eeeeeee\n")
    shows(bob, "Is it a word?")
    screens.inspect(bob, "seat-judging")
    press(bob, "Accept")
    shows(bob, "4 ivory × 10")
    shows(sue, "6 ivory × 10 + 1 orange × 5")
    press(sue, "Challenge")
    shows(bob, "lost a challenge")
    shows(spectator, "EEEEEEE")
    screens.inspect(spectator, "spectator")
    press(bob, "Appeal against your bust")
    shows(sue, "Bob appeals")
    game.play("rulings", by=game.referee, case=game.state()["cases"][0]["id"], choice="upheld")
    game.play("endings", by=game.referee, reason="One round only")
    shows(sue, "You win!")
    expect(sue.locator(".winner .total")).to_have_text("100")
    screens.inspect(sue, "seat-finished")
