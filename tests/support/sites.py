"""Reading a published site."""

import io
import zipfile
from html.parser import HTMLParser


def unzipped(answer):
    """Each file's text, by its path."""
    assert answer["Content-Type"] == "application/zip", answer.content
    with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


class Markup(HTMLParser):
    """The `tags` of a page, the `addresses` that it names, and its `words`."""

    def __init__(self, html):
        super().__init__()
        self.tags = set()
        self.addresses = []
        self.words = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("href", "src", "action")]

    def handle_data(self, data):
        self.words += data.split()

    @property
    def text(self):
        return " ".join(self.words)
