"""A publication, and its two downloads: a zipped site and plain text."""

import io
import re
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from clubs.models import Club
from clubs.privacy.selectors import club_privacy
from eventlog.store import now

File = tuple[str, str]  # its path, and its text
_INDENTS = re.compile(r"\s*\n\s*")


class Publication(ABC):
    """Its pages are given no request, so nothing of the laptop or of who is signed in can reach them."""

    def __init__(self, club: int, title: str) -> None:
        self.title = title
        self.club = Club.objects.get(pk=club)
        self.published_at = now()
        self.may_be_indexed = club_privacy(club).indexed

    @property
    def slug(self) -> str:
        return slugify(self.title)[:60].strip("-_") or "results"

    @abstractmethod
    def pages(self) -> Iterator[File]:
        """The first is index.html."""

    @abstractmethod
    def lines(self) -> Iterator[str]:
        """With no columns, since an email or a chat would not keep them."""

    def page(self, path: str, template: str, **context: Any) -> File:
        html = render_to_string(f"publishing/site/{template}.html", {"site": self, "path": path, **context})
        return path, _INDENTS.sub("\n", html).lstrip()

    def site_files(self) -> Iterator[File]:
        yield from self.pages()
        yield "style.css", files("results.publishing").joinpath("site.css").read_text("utf-8")

    def text(self) -> str:
        return "\n".join([self.title, self.club.name, *self.lines(), ""])


def site_download(publication: Publication) -> HttpResponse:
    """The files are in one folder, so that unzipping scatters nothing."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in publication.site_files():
            entry = zipfile.ZipInfo(f"{publication.slug}/{path}", publication.published_at.timetuple()[:6])
            entry.external_attr = 0o100644 << 16  # a web server must be able to read it
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return _download(content.getvalue(), "application/zip", f"{publication.slug}.zip")


def text_download(publication: Publication) -> HttpResponse:
    return _download(publication.text().encode(), "text/plain; charset=utf-8", f"{publication.slug}.txt")


def _download(content: bytes, content_type: str, filename: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename), "Cache-Control": "no-store"}
    return HttpResponse(content, content_type, headers=headers)
