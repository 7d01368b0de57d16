"""Prizes in plain words."""

from django.contrib.humanize.templatetags.humanize import ordinal

from clubs.sentences import Name, counted, listing, phrase
from results.prizes.rules.events import CategoryFilled, Kind, Prize, PrizesListed

KIND_WORDS: dict[Kind, str] = {
    "place": "place",
    "best_word": "best word",
    "highest_game": "highest game",
    "against_rating": "best result against rating",
}


def terms_of(prize: Prize) -> str:
    """What it is for: "2nd place, Under 12, division B"."""
    what = KIND_WORDS[prize.kind]
    if prize.kind == "place" or prize.place > 1:
        what = f"{ordinal(prize.place)} {what}"
    parts = [what[0].upper() + what[1:], prize.category, prize.division and f"division {prize.division}"]
    return ", ".join(filter(None, parts))


def title_of(prize: Prize) -> str:
    return prize.name or terms_of(prize)


@phrase.register
def _listed(event: PrizesListed, name: Name) -> str:
    prizes = [f"{each.name} ({terms_of(each)})" if each.name else terms_of(each) for each in event.prizes]
    how_many = "one player can win several" if event.several else "one each"
    listed = f"listed {counted(len(prizes), 'prize')} for “{name(event.tournament)}”, {how_many}"
    return f"{listed}: {'; '.join(prizes)}" if prizes else listed


@phrase.register
def _filled(event: CategoryFilled, name: Name) -> str:
    return f"set the category “{event.category}” of “{name(event.tournament)}” to {listing(map(name, event.entrants))}"
