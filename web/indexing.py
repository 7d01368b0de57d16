"""Asking search engines to keep out of everything but the public pages of a club that wants them listed."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from clubs.privacy.selectors import club_privacy


def note_public(request: HttpRequest, club: int) -> None:
    """This request is for a page of the club that anyone may see."""
    request.may_be_indexed = club_privacy(club).indexed  # type: ignore[attr-defined]


class NoIndex:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if not getattr(request, "may_be_indexed", False):
            response["X-Robots-Tag"] = "noindex"
        return response
