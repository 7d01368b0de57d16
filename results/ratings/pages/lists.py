"""The rating list, for the club's people and, once it is published, for anyone."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from clubs.models import Club
from clubs.spelling import matches
from results.ratings import permissions
from results.ratings.forms import PublishForm, SearchForm
from results.ratings.selectors.players import RatingDocument, rating_list
from results.ratings.selectors.public import public_rating_list
from results.ratings.selectors.skills import is_catching_up, is_published
from results.ratings.services.choices import publish_list
from web.names_question import redirect_by_question
from web.pages import StaffRequest, check_viewer, public_url, require
from web.permissions import READ_CLUB

_PLAYERS_SHOWN = 200


def _list_context(request: HttpRequest, club: Club, listed: list[RatingDocument]) -> dict[str, Any]:
    form = SearchForm.validated(request)
    search = form.cleaned_data["search"]
    rows = [row for row in listed if matches(search, row.name, row.group)]
    page = Paginator(rows, _PLAYERS_SHOWN).get_page(request.GET.get("page"))
    catching_up = is_catching_up(club.pk)
    return {"club": club, "form": form, "search": search, "page": page, "rows": page, "catching_up": catching_up}


@require_safe
@require(READ_CLUB)
def ratings_page(request: StaffRequest) -> HttpResponse:
    club = request.user.club
    context = {
        "section": "ratings",
        "published": is_published(club.pk),
        "link": public_url(request, reverse("ratings:public-list", args=[club.slug])),
    }
    return render(request, "ratings/list.html", context | _list_context(request, club, rating_list(club.pk)))


@require_safe
def public_list(request: HttpRequest, club: str) -> HttpResponse:
    found = Club.objects.filter(slug=club).first()
    check_viewer(request, found.pk if found else None, public=bool(found and is_published(found.pk)))
    assert found is not None
    return render(request, "ratings/public_list.html", _list_context(request, found, public_rating_list(found.pk)))


@require_POST
@require(permissions.MANAGE_RATINGS)
def publish(request: StaffRequest) -> HttpResponse:
    public = PublishForm.validated(request).cleaned_data["public"]
    publish_list(request.caller.club, request.caller.actor, public)
    messages.success(request, f"The rating list and the players' pages are {'public' if public else 'private'}.")
    return redirect_by_question(request.caller.club, public, "ratings:list")
