"""A score pad and a referee's desk, side by side."""

import pytest
from playwright.sync_api import expect

from tests.support.screens import Pad, fill, press, rule, shows

FOUR = ("Sue", "Bob", "Ana", "Kit")


@pytest.fixture
def hall(screens, live_club):
    """Starts a game, and opens its pad on a phone and the desk on a laptop."""
    games = []

    def start(*players, desk=True):
        games.append(game := live_club.game(*players))
        pad = Pad(screens.open(live_club.server, f"/pad#{game.tokens['table']}", "phone"))
        return game, pad, desk and screens.signed_in(live_club, "Ravi", "/desk")

    yield start
    for game in games:
        game.play("voidings", by=game.referee, reason="The test is over")


def test_one_challenge_fails_and_one_succeeds(screens, hall):
    game, pad, desk = hall("Sue", "Bob", "Ana")
    screens.inspect(desk, "desk-empty")
    pad.called("NOSEHRATILK2*", "NOSE", "HORSE", "TRIAK")
    screens.inspect(pad.page, "pad-scoring")
    pad.tap("Bob challenges")
    shows(desk, "In the word list")
    shows(desk, "Bob busts; Sue scores 40")
    expect(desk).to_have_title("(1) Desk · KerFlip Referee")
    screens.inspect(desk, "desk-challenge")
    screens.inspect(pad.page, "pad-held")
    rule(desk, "Bob challenges NOSE", "v")
    pad.expect_points(40, 0, 0).tap("Sue challenges")
    shows(desk, "Not in the word list")
    rule(desk, "Sue challenges TRIAK", "i")
    shows(pad.page, "Sweep out of the game")
    shows(pad.page, "Takes the lightning tile")
    assert [seat["bust"] for seat in game.state()["seats"]] == [None, "challenge", "challenge"]
    screens.inspect(pad.page, "pad-cleared")


def test_a_ruling_against_the_list_waits_for_its_reason(hall):
    game, pad, desk = hall()
    pad.called("NOSEHRATIL", "NOSE", "HORSE").tap("Bob challenges")
    rule(desk, "Bob challenges NOSE", "i")
    desk.keyboard.type("Visibly called early\n")
    shows(desk, "Ravi ruled that NOSE is invalid, against the word list")
    assert (
        next(each for each in game.events() if each["type"] == "case_settled")["data"]["reason"]
        == "Visibly called early"
    )


def test_a_three_way_tie_shows_what_each_order_scores(screens, hall):
    _, pad, desk = hall("Sue", "Bob", "Ana")
    pad.draft("NOSEHRATILCD", "NOSE", "HORSE", "TRAIL").tap("Bob tied").tap("Ana tied")
    screens.inspect(pad.page, "pad-draft")
    pad.tap("Send the round")
    shows(desk, "Tapped on the pad")
    shows(desk, "Bob scores 50; Sue scores 25; Ana scores 45")
    screens.inspect(desk, "desk-tie")
    screens.inspect(pad.page, "pad-tie")
    rule(desk, "Sue, Bob and Ana called together", "3")
    pad.score_all().expect_points(25, 50, 45)


def test_a_bust_is_lifted_on_appeal(screens, hall):
    _, pad, desk = hall()
    pad.draft("NOSEHRATIL", "NOSE").tap("Start the 15 s timer")
    expect(pad.page.get_by_role("timer")).to_contain_text("14")
    screens.inspect(pad.page, "pad-timer")
    pad.tap("Bob ran out of time").tap("Send the round").tap("Score NOSE: 40").tap("Appeal against a bust")
    fill(pad.page, Note="The timer had not run out")
    pad.tap("Appeal")
    shows(desk, "15 s are allowed")
    shows(desk, "Bob is no longer bust, and may call")
    screens.inspect(desk, "desk-appeal")
    rule(desk, "The timer had not run out", "l")
    pad.tap("Bob called")
    fill(pad.page, Word_of_Bob="horse")
    pad.tap("Send the round").score_all().expect_points(40, 35)


def test_of_two_referees_one_rules_and_the_other_is_told(screens, live_club, hall):
    game, _, desk = hall()
    rosa = screens.signed_in(live_club, "Rosa", "/desk")
    game.called().play("challenges", seat=2, target=1)
    rule(desk, "NOSE", "c")
    shows(rosa, "Claimed by Ravi")
    held = []
    rosa.route("**/rule", lambda route: held.append(route))
    rule(rosa, "NOSE", "v")
    rule(desk, "Claimed by you", "v")
    shows(rosa, "Ravi ruled that NOSE is valid")
    held[0].continue_()
    shows(rosa, "Your ruling came too late")
    assert [each["type"] for each in game.events()].count("case_settled") == 1


def test_a_case_that_replaces_another_cannot_be_ruled_by_accident(live_club, hall):
    first, _, desk = hall()
    second = live_club.game().called()
    first.called().play("challenges", seat=2, target=1)
    second.play("scores", seat=1).play("challenges", seat=1, target=2)
    shows(desk, "2 waiting")
    desk.evaluate("""document.addEventListener("refreshed", () => {
        if (document.querySelector(".headline")?.textContent.includes("HORSE") && !window.pressed) {
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "v", bubbles: true }));
            window.pressed = true;
        }})""")
    first.play("rewinds")
    shows(desk, "taken back without a ruling")
    expect(desk.locator(".rulings button").first).to_be_enabled()
    assert desk.evaluate("window.pressed") and second.state()["cases"]
    rule(desk, "Sue challenges HORSE", "v")
    shows(desk, "No case is waiting")


def test_a_referee_replays_a_game_and_rewinds_it(screens, hall):
    game, pad, desk = hall()
    pad.called("NOSEHRATIL", "NOSE", "HORSE").score_all().expect_points(40, 35)
    desk.goto(game.path)
    desk.get_by_text("Adjust points").first.click()
    order = desk.locator("[id='order-adjustments.points']")
    order.get_by_label("Player").select_option(label="Bob")
    fill(order, Change=-5, Reason="Talking")
    screens.inspect(desk, "game")
    press(order, "Adjust points")
    pad.expect_points(40, 30)
    shows(desk, "Live, event 13")
    desk.get_by_label("Replay").fill("8")
    expect(desk.get_by_label("To be struck out")).to_contain_text("Bob scored 35 for HORSE")
    shows(desk, "goes from 30 to -5")
    screens.inspect(desk, "game-rewind")
    fill(desk, Reason="Sue had no chance to challenge")
    press(desk, "Rewind")
    pad.expect_points(40, -5)
    shows(pad.page, "The referee has taken the game back")
    desk.get_by_role("link", name="Audit trail").click()
    expect(desk.get_by_role("row", name="Bob scored 35")).to_contain_text("struck out")
    expect(desk.get_by_role("row", name="Rewound")).to_contain_text("Sue had no chance to challenge")
    expect(desk.get_by_role("row", name="Sue called NOSE")).to_contain_text("Sue score pad")
    shows(desk, "Chain intact")
    screens.inspect(desk, "audit")


def test_an_undisputed_round_of_four_takes_at_most_ten_taps(hall):
    _, pad, _ = hall(*FOUR, desk=False)
    pad.page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++)")
    for name in ("Bob", "Sue", "Kit", "Ana"):
        pad.tap(f"{name} called")
    expect(pad.page.get_by_label("Tiles", exact=True)).to_be_focused()
    pad.page.keyboard.type("nosehratilcd\nnose\nhorse\ntrail\nchild\n")
    for word in ("NOSE: 40", "HORSE: 35", "TRAIL: 45", "CHILD: 35"):
        pad.tap(f"Score {word}")
    pad.expect_points(35, 40, 35, 45)
    assert pad.page.evaluate("taps") == 8


def test_a_round_typed_with_no_connection_survives_a_closed_page(screens, hall):
    game, pad, _ = hall(desk=False)
    phone, address = pad.page.context, pad.page.url
    phone.set_offline(True)
    pad.called("NOSEHRATIL", "NOSE", "HORSE")
    shows(pad.page, "What you entered is kept")
    screens.inspect(pad.page, "pad-offline")
    pad.page.close()
    assert game.state()["version"] == 1
    phone.set_offline(False)
    page = phone.new_page()
    page.goto(address)
    shows(page, "Score NOSE: 40")
    assert game.state()["version"] == 6


def test_a_command_whose_answer_is_lost_counts_once(hall):
    game, pad, _ = hall(desk=False)
    pad.called("NOSEHRATIL", "NOSE", "HORSE").score_all()
    pad.page.route(
        "**/rewinds",
        lambda route: (
            game.table.post(f"{game.path}/rewinds", content=route.request.post_data, headers=route.request.headers),
            route.abort(),
        ),
        times=1,
    )
    pad.tap("Undo")
    expect(pad.page.get_by_role("button", name="Score HORSE: 35")).to_be_enabled()
    expect(pad.page.get_by_role("alert")).to_have_count(0)
    assert [each["type"] for each in game.events()].count("game_rewound") == 1


def test_a_slip_is_fixed_after_scoring_but_past_a_ruling_calls_the_referee(screens, hall):
    _, pad, desk = hall()
    pad.called("NOSEHRATIL", "NOSE", "HORSE").score_all().more("Fix a word")
    fill(pad.page, The_word="nosh")
    screens.inspect(pad.page, "pad-fix")
    pad.tap("Fix it").expect_points(40, 35)
    shows(pad.page, "NOSH")
    pad.called("NOSEHRATIL", "NOSE", "HORSE").tap("Bob challenges")
    rule(desk, "NOSE", "v")
    pad.expect_points(80, 35).more("Fix the tiles")
    fill(pad.page, The_tiles="NOSEHRATIK2")
    pad.tap("Fix them")
    shows(pad.page, "the referee has been called")
    shows(desk, "The tiles should be NOSEHRATIK2")


def test_tiles_in_play_when_time_is_called_are_still_scored(hall):
    game, pad, _ = hall(desk=False)
    pad.draft("NOSEHRATIL", "NOSE", "HORSE")
    game.play("time-calls", by=game.referee, reason="Time")
    shows(pad.page, "Finish these tiles")
    pad.tap("No tiles were in play: go to the cards").tap("Tiles were in play: finish them first")
    pad.tap("Send the round").score_all().tap("Everyone agrees: confirm").expect_points(40, 35)
    shows(pad.page, "Final places")


def test_a_whole_game_to_its_final_places(screens, hall):
    game, pad, desk = hall(*FOUR)
    desk.goto("/tables")
    pad.called("NOSEHRATILK2*", "NOSE", "HORSE", "TRAIL", "KITE").score_all()
    for number in range(2, 8):  # twelve tiles leave in each round, so seven leave six
        shows(pad.page, f"Round {number}: tap")
        pad.called("NOSEHRATILCD", "NOSE", "HORSE", "TRAIL", "CHILD").score_all()
    shows(pad.page, "turn the cards up")
    fill(pad.page, Kit="20, 5")
    pad.tap("Show the totals")
    expect(pad.page.get_by_label("Totals")).to_contain_text("305")
    screens.inspect(pad.page, "pad-totals")
    expect(desk.locator(f"#game-{game.id}")).to_contain_text("Revealing")
    screens.inspect(desk, "wall")
    pad.tap("Everyone agrees: confirm")
    expect(pad.page.locator(".places strong")).to_have_text(["Ana", "315", "Sue", "305", "Kit", "260", "Bob", "245"])
    screens.inspect(pad.page, "pad-places")


def test_a_table_with_long_names_settles_a_tie_and_fixes_it_afterwards(screens, hall):
    long = "Maximiliana Featherstonehaugh-Cholmondeley", "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwaren"
    game, pad, desk = hall(*long, "Ana", "Kit")
    pad.draft("NOSEHRATILCD", "NOSE", "HORSE", "TRAIL", "NO").tap(f"{long[1]} tied").tap("Ana tied").tap("Kit tied")
    shows(pad.tap("Send the round").page, "Check the call of Kit. A word needs at least 3 letters")
    fill(pad.page, Word_of_Kit="child")
    pad.tap("Send the round").tap(f"{long[1]} earlier")
    expect(desk.locator(".rulings button")).to_have_count(24)
    screens.inspect(desk, "desk-long-tie")
    screens.inspect(pad.page, "pad-long-tie")
    pad.tap("Record this order").score_all().expect_points(25, 50, 45, 35)
    screens.inspect(pad.page, "pad-long-names")
    pad.more("Fix the order").tap(f"{long[0]} earlier").tap("Fix it").expect_points(40, 35, 45, 35)
    for path in (game.path, "/tables", "/audit", f"/watch/{game.id}"):
        desk.goto(path)
        screens.inspect(desk, "long-names")


def test_the_rarer_things_at_a_table(hall):
    game, pad, _ = hall("Sue", "Bob", "Ana", desk=False)
    pad.draft("QQQQQQQQQQQQ").tap("No word can be made: draw again")
    shows(pad.page, "Put all the tiles back")
    pad.draft("NOSEHRATILCD", "RAT").tap("Sue early").tap("Bob called").tap("Sue called").tap("Ana passes")
    fill(pad.page, Word_of_Bob="HORZE")
    pad.page.get_by_label("Word of Sue", exact=True).fill("NOSE")
    pad.tap("Send the round").tap("Ask for help")
    fill(pad.page, The_word="HORSE")
    pad.tap("Record it").score_all().expect_points(25, 50, 0)
    for item, action in (("A player leaves", "Forfeit"), ("End the game early", "End the game early")):
        dialog = pad.more(item).page.get_by_role("dialog")
        if action == "Forfeit":
            dialog.get_by_label("Ana").check()
        fill(dialog, Reason="The last bus")
        press(dialog, action)
    shows(pad.page, "The game is over")
    shows(pad.more("Score sheet").page.get_by_role("dialog"), "HORSE")
    assert game.state()["disqualified"] == [{"seat": 1, "word": "RAT"}]
