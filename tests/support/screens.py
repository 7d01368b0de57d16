"""What a person does at a score pad or at the desk."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def fill(page, **fields):
    for label, text in fields.items():
        anywhere = getattr(page, "page", page).locator("input:visible, textarea:visible")
        page.get_by_label(label.replace("_", " ")).and_(anywhere).first.fill(str(text))


def shows(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def rule(desk, case, key):
    """One keystroke, once the case is on the desk."""
    expect(desk.locator(".case")).to_contain_text(case)
    expect(desk.locator(".rulings button").first).to_be_enabled()
    desk.keyboard.press(key)


class Pad:
    def __init__(self, page):
        self.page = page
        expect(page.locator(".seat").first).to_be_visible()
        self.names = page.locator(".seat .name").all_inner_texts()
        page.get_by_role("button", name=self.names[0], exact=True).click()

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()
        return self

    def draft(self, tiles, *words):
        """Tap the players in seat order, then type. A word of None is a player who stays silent."""
        calls = [(name, word) for name, word in zip(self.names, words, strict=False) if word]
        for name, _ in calls:
            self.tap(f"{name} called")
        self.page.get_by_label("Tiles", exact=True).and_(self.page.locator("input")).fill(tiles)
        for name, word in calls:
            self.page.get_by_label(f"Word of {name}", exact=True).fill(word)
        return self

    def called(self, tiles, *words):
        return self.draft(tiles, *words).tap("Send the round")

    def score_all(self):
        press(self.page, "No challenges")
        expect(
            self.page.get_by_role("region", name="Last round").or_(self.page.locator("form.card")).first
        ).to_be_visible()
        return self

    def more(self, item):
        self.tap("More").page.get_by_role("dialog").get_by_role("button", name=item).click()
        return self

    def expect_points(self, *points):
        expect(self.page.locator(".seat strong")).to_have_text([str(each) for each in points])
        return self
