"""A director erases a name, and then looks at the texts that hold part of it."""

from tests.support.screens import press, shows


def test_one_text_is_erased_and_another_kept(screens, live_club):
    game = live_club.game("Annika Quill", "Bob", label="Kit v Annika")
    game.play("warnings", by=game.referee, seat=2, reason="Bob played QUILL before the tiles were turned, and again")
    player = game.state()["seats"][0]["player"]
    page = screens.signed_in(live_club, "Dee", f"/club/players/{player}", "phone")
    press(page, "Erase name")
    shows(page, "These hold part of an erased name")
    screens.inspect(page, "texts")
    press(page.locator("#texts li").first, "Erase")
    shows(page, "The text is erased")
    page.reload()
    press(page, "Keep")
    shows(page, "No text is waiting")
    assert game.state()["label"] == "(erased)"
    game.play("voidings", by=game.referee, reason="Started by mistake")
