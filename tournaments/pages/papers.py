"""What a director prints."""

from django.http import HttpRequest, HttpResponse

from clubs.models import Person
from eventlog.refusals import Missing
from games.pages.addresses import link_url
from tournaments.pages.public import who_sits_where
from tournaments.pages.showing import round_context, tournament_page
from tournaments.selectors.loading import find
from tournaments.services.links import holders_of, link_for
from web.pages import public_url, staff_page


@staff_page("referee")
def cards(request: HttpRequest, person: Person, tournament: str) -> HttpResponse:
    loaded = find(person.club_id, tournament)
    titled = [
        (
            f"Table {holder}" if isinstance(holder, int) else loaded.name(holder),
            link_url(request, link_for(loaded, holder)),
        )
        for holder in holders_of(loaded)
    ]
    return tournament_page(request, loaded, "papers/cards", "cards", cards=titled)


@staff_page("viewer")
def round_papers(request: HttpRequest, person: Person, tournament: str, round: int, paper: str) -> HttpResponse:
    if paper not in ("pairings", "sheets", "slips"):
        raise Missing("not_found", "There is nothing at this address.")
    loaded = find(person.club_id, tournament)
    stage = loaded.state.stage(round)
    context = round_context(loaded, stage) | {
        "seats": who_sits_where(loaded, stage),
        "check": public_url(request, "/check?hash="),
    }
    return tournament_page(request, loaded, f"papers/{paper}", "rounds", lines=range(1, 15), **context)
