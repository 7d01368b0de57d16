"""The club's players: finding, adding, changing, merging and erasing them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from clubs.erasure import erase_name
from clubs.players import merging
from clubs.players.doubles import similar_players, tell_apart
from clubs.players.editing import edit_player
from clubs.players.identity import Named, register_player
from clubs.players.selectors import find_player, find_record, merged_into, player_names_in_order, players_with_ids
from clubs.sentences import listing
from clubs.typed_texts import doubtful_texts
from office import permissions
from office.forms.players import EditPlayerForm, NewPlayerForm, OtherPlayerForm, ShownPlayerForm
from office.pages.frame import render_tab
from results.ratings.forms import SearchForm
from results.ratings.selectors.doubles import double_documents, doubles_of
from results.ratings.selectors.players import player_document, player_documents
from web.pages import StaffRequest, require

_PLAYERS_SHOWN = 100
_DOUBLES_SHOWN = 10


@require_safe
@require(permissions.RENAME_PLAYERS)
def players_page(request: StaffRequest) -> HttpResponse:
    club = request.caller.club
    form = SearchForm.validated(request)
    search = form.cleaned_data["search"]
    page = Paginator(list(player_names_in_order(club, search)), _PLAYERS_SHOWN).get_page(request.GET.get("page"))
    doubles = doubles_of(club) if permissions.MERGE_PLAYERS.allows(request.caller) and not search else []
    return render_tab(
        request,
        "players",
        form=form,
        search=search,
        page=page,
        players=player_documents(club, players_with_ids(page)),
        doubles=double_documents(club, doubles[:_DOUBLES_SHOWN]),
        count_of_doubles=len(doubles),
        has_doubtful_texts=permissions.ERASE_NAMES.allows(request.caller) and bool(doubtful_texts(club)),
        new_player_form=NewPlayerForm(),
    )


@require_POST
@require(permissions.ADD_PLAYERS)
def add(request: StaffRequest) -> HttpResponse:
    form = NewPlayerForm.validated(request)
    [similar] = similar_players(request.caller.club, [form.cleaned_data["name"]])
    named = Named(**form.details())
    player, new = register_player(request.caller.club, request.caller.actor, named, form.cleaned_data["namesake"])
    if not new:
        messages.info(request, f"The club knows {player.display_name} already, so nobody was added.")
    elif similar:
        others = listing(each.display_name for each in similar)
        messages.warning(request, f"{player.display_name} is added. The club also has {others}.")
    else:
        messages.success(request, f"{player.display_name} is added.")
    return redirect("office:players")


@require_safe
@require(permissions.RENAME_PLAYERS)
def player_page(request: StaffRequest, player: str) -> HttpResponse:
    found = find_player(request.caller.club, player)
    context = {
        "section": "club",
        "tab": "players",
        "player": player_document(found),
        "form": EditPlayerForm(player=found),
        "merge_form": OtherPlayerForm(besides=found),
        "merged": merged_into(found),
    }
    return render(request, "office/player.html", context)


@require_POST
@require(permissions.RENAME_PLAYERS)
def rename(request: StaffRequest, player: str) -> HttpResponse:
    found = find_player(request.caller.club, player)
    form = EditPlayerForm.validated(request, player=found)
    changed = edit_player(found, request.caller.actor, **form.details())
    messages.success(request, f"Saved. The player is {changed.display_name} in every game.")
    return redirect("office:player", changed.pk)


@require_POST
@require(permissions.MERGE_PLAYERS)
def merge(request: StaffRequest, player: str) -> HttpResponse:
    """This player remains."""
    kept = find_record(request.caller.club, player)
    double = OtherPlayerForm.validated(request, besides=kept).cleaned_data["other"]
    kept = merging.merge(request.caller.club, request.caller.actor, double, into=kept.pk)
    messages.success(request, f"They are one player, {kept.display_name}. That player's Edit page can take it back.")
    return redirect("office:players")


@require_POST
@require(permissions.MERGE_PLAYERS)
def separate(request: StaffRequest, player: str) -> HttpResponse:
    separated = merging.take_back_merge(request.caller.club, request.caller.actor, player)
    messages.success(request, f"{separated.display_name} is a separate player again.")
    return redirect("office:players")


@require_POST
@require(permissions.MERGE_PLAYERS)
def distinguish(request: StaffRequest, player: str) -> HttpResponse:
    found = find_record(request.caller.club, player)
    other = OtherPlayerForm.validated(request, besides=found).cleaned_data["other"]
    tell_apart(request.caller.club, request.caller.actor, found.pk, other)
    messages.success(request, "They stay two players.")
    return redirect("office:players")


@require_POST
@require(permissions.ERASE_NAMES)
def erase(request: StaffRequest, player: str) -> HttpResponse:
    found = find_player(request.caller.club, player)
    ShownPlayerForm.validated(request, player=found)
    erase_name(found, request.caller.actor)
    messages.success(request, "The name is erased, with each text that holds all of it. The games still verify.")
    return redirect("referee:texts" if doubtful_texts(request.caller.club) else "office:players")
