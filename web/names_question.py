"""Asking how names should show, when a club first makes something public."""

from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from clubs.privacy.selectors import has_chosen
from web.navigation import page_url


def redirect_by_question(club: int, public: bool, to: str, *arguments: str) -> HttpResponse:
    """By way of the question, if it is due. Until it is answered, the public sees only initials."""
    onward = reverse(to, args=arguments)
    if public and not has_chosen(club):
        return redirect(f"{page_url('names')}?{urlencode({'next': onward})}")
    return redirect(onward)
