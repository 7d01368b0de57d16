"""A tournament's Prizes tab."""

from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from results.prizes import permissions, services
from results.prizes.forms import CategoryForm, MoveForm, PrizeForm, SeveralForm
from results.prizes.selectors.awards import award_documents
from results.prizes.selectors.lists import prize_list
from tournaments.pages.frame import frame_of, load, sender_of
from tournaments.selectors.naming import staff_names
from web.pages import StaffRequest, require


@require_safe
@require(permissions.READ_PRIZES)
def prizes_page(request: StaffRequest, tournament: str) -> HttpResponse:
    loaded = load(request, tournament)
    names = staff_names(loaded)
    listed = prize_list(loaded.club, loaded.id)
    by_position = defaultdict(list)
    for award in award_documents(loaded, names):
        by_position[award.position].append(award)
    categories = []
    for name in listed.category_names:
        form = CategoryForm(state=loaded.state, names=names, listed=listed, category=name)
        categories.append({"name": name, "members": names.alphabetical(form.members), "form": form})
    context = {
        "listed": listed,
        "prizes": list(by_position.values()),
        "categories": categories,
        "form": PrizeForm(divisions=loaded.state.settings.divisions),
        "several_form": SeveralForm(initial={"several": listed.several}),
    }
    return render(request, "prizes/prizes.html", frame_of(loaded, "prizes") | context)


@require_POST
@require(permissions.LIST_PRIZES)
def add(request: StaffRequest, tournament: str) -> HttpResponse:
    form = PrizeForm.validated(request, divisions=load(request, tournament).state.settings.divisions)
    services.add_prizes(sender_of(request, tournament), form.prizes())
    return redirect("prizes:prizes", tournament)


@require_POST
@require(permissions.LIST_PRIZES)
def move(request: StaffRequest, tournament: str) -> HttpResponse:
    load(request, tournament)
    asked = MoveForm.validated(request).cleaned_data
    services.move_prize(sender_of(request, tournament, asked["expected_version"]), asked["position"], asked["to"])
    return redirect("prizes:prizes", tournament)


@require_POST
@require(permissions.LIST_PRIZES)
def choose_several(request: StaffRequest, tournament: str) -> HttpResponse:
    changes = services.PrizeChanges(**SeveralForm.validated(request).cleaned_data)
    services.list_prizes(sender_of(request, tournament), changes)
    return redirect("prizes:prizes", tournament)


@require_POST
@require(permissions.LIST_PRIZES)
def fill_category(request: StaffRequest, tournament: str) -> HttpResponse:
    loaded = load(request, tournament)
    listed = prize_list(loaded.club, loaded.id)
    category = request.POST.get("name", "")
    names = staff_names(loaded)
    asked = CategoryForm.validated(
        request, state=loaded.state, names=names, listed=listed, category=category
    ).cleaned_data
    services.fill_category(sender_of(request, tournament), services.Category(asked["name"], tuple(asked["entrants"])))
    return redirect("prizes:prizes", tournament)
