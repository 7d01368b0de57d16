"""What a phone stores, and for how long."""

from urllib.parse import urljoin

from tests.support.pad import Pad
from tests.support.screens import shows
from tests.support.server import eventually

EXAMPLE = ("NOSEHRATIL", "NOSE", "HORSE")
A_WEEK_PASSES = """() => {
    const uses = Object.entries(JSON.parse(localStorage["kerflip.used"]));
    localStorage["kerflip.used"] = JSON.stringify(Object.fromEntries(uses.map(([link, at]) => [link, at - 8 * 864e5])));
}"""


def stored(page):
    return page.evaluate("JSON.stringify({ ...localStorage })")


def finish(game):
    game.play("endings", by=game.referee, reason="Time is up").play("confirmations", by=game.referee)


def go_to(page, path):
    address = urljoin(page.url, path)
    page.goto("about:blank")
    page.goto(address)
    page.locator(".client, .pad").first.wait_for()


def test_a_finished_game_leaves_no_name_and_can_still_be_sent_again(screens, own_server, tmp_path):
    server = own_server.start()
    game = server.new_club().game("Annika", "Bob", label="Quill table")
    server.run("backup", str(tmp_path / "backup.zip"))
    path = f"/pad#{game.tokens['table']}"
    page = Pad(screens.open(server, path, "phone")).round(*EXAMPLE).sent().page
    assert "Annika" in stored(page)
    finish(game)
    eventually(lambda: "Annika" not in stored(page) and "Quill" not in stored(page))
    page.reload()
    shows(page, "Annika")

    address = page.url
    page.goto("about:blank")
    server.stop()
    server.run("restore", str(tmp_path / "backup.zip"), "--replace")
    server.start()
    go_to(page, address)
    eventually(lambda: [seat["points"] for seat in game.state()["seats"]] == [40, 35])


def test_other_links_are_cleared_after_a_week_unless_they_hold_unsent_play(screens, live_club):
    server = live_club.server
    left, unsent = live_club.game("Annika", "Bob"), live_club.game("Odile", "Bob")
    online = live_club.game(mode="online")
    page = Pad(screens.open(server, f"/pad#{left.tokens['table']}", "phone")).round(*EXAMPLE).sent().page
    go_to(page, f"/pad#{unsent.tokens['table']}")
    pad = Pad(page)
    page.route("**/batches", lambda route: route.abort())
    pad.round(*EXAMPLE)
    seat = f"/play#{online.tokens['seats'][0]}"
    go_to(page, seat)
    assert "Annika" in stored(page)

    page.evaluate(A_WEEK_PASSES)
    go_to(page, seat)
    assert left.tokens["table"][:25] not in stored(page)
    page.unroute("**/batches")
    go_to(page, f"/pad#{unsent.tokens['table']}")
    eventually(lambda: [seat["points"] for seat in unsent.state()["seats"]] == [40, 35])
    for game in (left, unsent, online):
        game.play("voidings", by=game.referee, reason="Started by mistake")
