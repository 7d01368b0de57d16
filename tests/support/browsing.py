"""Pages through Django's test client, used as a person would: only by the forms and links that they show."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Button:
    attributes: dict
    text: str = ""


@dataclass
class ShownForm:
    """`values` are what it would send untouched, and `choices` what each select or set of checkboxes offers."""

    id: str
    action: str
    values: dict = field(default_factory=dict)
    choices: dict = field(default_factory=dict)
    hidden: set = field(default_factory=set)
    buttons: list = field(default_factory=list)

    @property
    def is_primary(self):
        return any("primary" in button.attributes.get("class", "") for button in self.buttons)


class Page(HTMLParser):
    """`refusal` is set, and the page is as it was, after a form that was refused."""

    def __init__(self, client, path, html=None):
        super().__init__()
        self.client = client
        self.path = path
        self.refusal = None
        self.forms = {}
        self.links = []
        self._words = []
        self._form = self._select = self._button = None
        if html is None:
            answer = client.get(path, follow=True)
            assert answer.status_code == 200, (path, answer.status_code)
            html = answer.text
        self.html = html
        self.feed(html[html.index("<main") :])
        self.text = " ".join(" ".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag == "form" and given.get("method") == "post":
            self._form = self.forms[given["id"]] = ShownForm(given["id"], given.get("action", self.path))
        elif tag == "a":
            self.links.append(given["href"])
        elif not self._form:
            return
        elif tag == "input" and given.get("type") == "checkbox":
            self._form.choices.setdefault(name, []).append(given.get("value", "on"))
            if "checked" in given:
                self._form.values.setdefault(name, []).append(given.get("value", "on"))
        elif tag == "input" and given.get("type") != "file":
            self._form.values[name] = given.get("value", "")
            if given.get("type") == "hidden":
                self._form.hidden.add(name)
        elif tag == "select":
            self._select = name
        elif tag == "option" and "value" in given:
            self._form.choices.setdefault(self._select, []).append(given["value"])
            if "selected" in given or self._select not in self._form.values:
                self._form.values[self._select] = given["value"]
        elif tag == "button" and "disabled" not in given:
            self._button = Button(given)
            self._form.buttons.append(self._button)

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        if tag == "button":
            self._button = None

    def handle_data(self, data):
        self._words.append(data)
        if self._button:
            self._button.text = " ".join(f"{self._button.text} {data}".split())

    @property
    def buttons(self):
        return [button.text for form in self.forms.values() for button in form.buttons]

    def open(self, path=None):
        return Page(self.client, path or self.path)

    def press(self, text, /, **typed):
        for form in self.forms.values():
            for button in form.buttons:
                if button.text == text:
                    return self.send(form, button, **typed)
        raise AssertionError(f"No button says {text!r}. There are: {self.buttons}")

    def send(self, form, button, **typed):
        pressed = {button.attributes["name"]: button.attributes["value"]} if "name" in button.attributes else {}
        answer = self.client.post(form.action, form.values | typed | pressed, headers={"X-Requested-With": "fetch"})
        assert answer.status_code < 500
        if answer.status_code == 204:
            return self.open(answer["Location"])
        if answer.status_code == 200:
            return Page(self.client, self.path, answer.text)
        refused = Page(self.client, self.path, self.html)
        refused.refusal = answer.json()["detail"]
        return refused
