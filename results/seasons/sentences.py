"""A season's terms, ties and events in plain words."""

from collections.abc import Mapping

from django.contrib.humanize.templatetags.humanize import ordinal

from clubs.sentences import Name, counted, listing, phrase
from results.seasons.rules.events import SeasonConfigured, SeasonRemoved
from results.seasons.rules.points import Terms
from results.seasons.rules.table import Countback, Row


def terms_in_words(terms: Terms) -> str:
    return f"{_scoring(terms)} {_which_count(terms)}"


def _scoring(terms: Terms) -> str:
    if terms.scoring == "game_points":
        return "A tournament gives the points that a player earned in its games."
    *listed, rest = terms.place_points
    if not listed:
        return f"A tournament gives {counted(rest, 'point')} to all who play."
    return f"From first place down, a tournament gives {listing(listed)} points, and {rest} to all others who play."


def _which_count(terms: Terms) -> str:
    if terms.best is None:
        return "Every tournament counts."
    if terms.best == 1:
        return "Each player's best result counts."
    return f"Each player's best {terms.best} results count."


def tie_in_words(row: Row, names: Mapping[str, str]) -> str:
    """Empty if no other row has the same points."""
    sentences = [_countback(each, names[each.rival]) for each in row.countbacks]
    if row.shared:
        sentences.append("Level on points and on places, so the rank is shared.")
    return " ".join(sentences)


def _countback(countback: Countback, rival: str) -> str:
    side = "Ahead of" if countback.times > countback.rival_times else "Behind"
    return f"{side} {rival} on {ordinal(countback.place)} places, {countback.times} to {countback.rival_times}."


@phrase.register
def _configured(event: SeasonConfigured, name: Name) -> str:
    did = "started" if event.version == 1 else "changed"
    shown = "public" if event.public else "private"
    terms = terms_in_words(Terms(event.scoring, event.place_points, event.best))
    size = counted(len(event.tournaments), "tournament")
    return f"{did} the season “{event.name}”: {shown}, with {size}. {terms.removesuffix('.')}"


@phrase.register
def _removed(event: SeasonRemoved, name: Name) -> str:
    return f"removed the season “{event.name}”"
