"""The addresses in QR codes. The token follows the #, so no server or proxy ever logs it."""

from django.http import HttpRequest
from django.urls import reverse

from clubs.links import token_of
from clubs.models import Link
from web.pages import public_url


def link_url(request: HttpRequest, link: Link) -> str:
    """A table's link opens the score pad, and a player's opens their seat."""
    page = reverse("games:play" if link.player else "games:pad")
    return f"{public_url(request, page)}#{token_of(link)}"
