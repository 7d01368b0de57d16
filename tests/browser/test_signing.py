"""A result that a second player must sign on the pad."""

from playwright.sync_api import expect

from tests.support.pad import Pad
from tests.support.screens import fill, shows


def at_the_signature(screens, live_club):
    game = live_club.game("Sue", "Bob", rules={"countersigned": True})
    game.called().play("scores", seat=1).play("scores", seat=2).play("endings", reason="The hall closes")
    pad = Pad(screens.open(live_club.server, f"/pad#{game.tokens['table']}", "phone"))
    return game, pad.tap("Hand over to be signed")


def test_the_other_player_signs_or_objects(screens, live_club):
    game, pad = at_the_signature(screens, live_club)
    expect(pad.page.get_by_role("button", name="I am")).to_have_text(["I am Bob, and this is right"])
    screens.inspect(pad.page, "signing")
    pad.tap("I am Bob, and this is right")
    shows(pad.page, "Final places")
    assert game.events()[-1]["data"]["witness"] == 2

    game, pad = at_the_signature(screens, live_club)
    pad.tap("I object").touch(pad.page.get_by_role("radio", name="Bob"))
    fill(pad.page, What_is_wrong="HORSE was first")
    pad.tap("Send it to the referee")
    shows(pad.page, "Under protest")
    assert [(case["kind"], case["seats"]) for case in game.state()["cases"]] == [("protest", [2])]
