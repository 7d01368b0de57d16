"""Choices of privacy in plain words."""

from clubs.privacy.events import AnonymitySet, ClubPrivacySet, TournamentPrivacySet
from clubs.privacy.rules.names import STYLES, Display, Style, shorten
from clubs.sentences import Name, phrase

STYLE_WORDS: dict[Style, str] = {
    "full": "in full",
    "first_name": "as first name and initial",
    "initials": "as initials",
}
STYLE_CHOICES = [(style, f"{STYLE_WORDS[style].capitalize()}: {shorten('Ann Lee', style)}") for style in STYLES]
_GROUPS = {True: "with groups", False: "without groups", None: "with groups if the club shows them"}
_VISIBILITY = {True: "public, and ", False: "private, and ", None: ""}


def display_in_words(display: Display) -> str:
    return f"{STYLE_WORDS[display.names]}, {_GROUPS[display.groups]}"


@phrase.register
def _club(event: ClubPrivacySet, name: Name) -> str:
    engines = "may list" if event.indexed else "are asked not to list"
    shown = display_in_words(Display(event.names, event.groups))
    return f"set names to show in public {shown}; search engines {engines} the pages"


@phrase.register
def _tournament(event: TournamentPrivacySet, name: Name) -> str:
    style = STYLE_WORDS[event.names] if event.names else "as the club's do"
    shown = f"{_VISIBILITY[event.public]}names show {style}, {_GROUPS[event.groups]}"
    return f"set the privacy of “{name(event.tournament)}”: {shown}"


@phrase.register
def _anonymity(event: AnonymitySet, name: Name) -> str:
    if event.anonymous:
        return f"made {name(event.player)} anonymous in public"
    return f"let {name(event.player)} be named in public again"
