"""A paper result is protested after the close, and put right by the one who entered it."""

from playwright.sync_api import expect

from tests.support.screens import fill, pick_reason, press, shows


def test_a_late_protest_against_a_paper_result(screens, live_club):
    api = live_club.client("director")
    made = api.post("/tournaments", json={"name": "Spring Cup", "table_size": 2, "rounds": 1})
    path = f"/tournaments/{made.json()['id']}"
    ada, eli = (api.post(f"{path}/entrants", json={"name": name}).json()["id"] for name in ("Ada Fox", "Eli Ray"))
    api.post(f"{path}/rounds", json={})
    api.post(f"{path}/rounds/1/release", json={})
    scores = [{"entrant": ada, "total": 120}, {"entrant": eli, "total": 210}]
    api.post(f"{path}/rounds/1/tables/1/results", json={"scores": scores})
    api.post(f"{path}/adjustments", json={"entrant": eli, "points": -1, "reason": "Late to the table"})
    api.post(f"{path}/closings", json={})

    dee = screens.signed_in(live_club, "Dee", path)
    dee.get_by_role("link", name="Protest the result").click()
    fill(dee, Grounds="The two totals are swapped")
    screens.inspect(dee, "lodge-a-protest")
    press(dee, "Lodge the protest")
    shows(dee, "This protest is against your own decision")
    screens.inspect(dee, "own-decision")

    dee.get_by_role("link", name="Protests").click()
    screens.inspect(dee, "protests")
    dee.get_by_role("link", name="Ada Fox protests against").click()
    dee.get_by_role("link", name="Nobody else is here").click()
    reversal = dee.locator("#reverse")
    pick_reason(reversal, "The score was recorded wrongly")
    fill(reversal, Committee="Dee and Rob")
    press(dee, "Reverse the decision")
    shows(dee, "Those are the scores that count already")
    screens.inspect(dee, "decide-a-protest")
    reversal.locator(f"[name=total-{ada}]").fill("210")
    reversal.locator(f"[name=total-{eli}]").fill("120")
    press(dee, "Reverse the decision")
    shows(dee, "Ruled on their own decision")
    expect(dee.locator("#tournament-heading")).to_contain_text("Closed")
    screens.inspect(dee, "decided-protest")
    assert api.get(f"{path}/standings").json()["results"][0]["entrant"] == ada
