"""Shortening a name. Where it is unclear which word is the first name, less is shown."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

Style = Literal["full", "first_name", "initials"]
STYLES: tuple[Style, ...] = get_args(Style)  # each shows less than the one before
ANONYMOUS = "Anonymous"

_ASIDES = re.compile(r"\(.*?\)|\[.*?\]|\".*?\"|“.*?”|@\S+")
_BETWEEN_WORDS = re.compile(r"[\s._/+&;:·・]+")
_TITLES = frozenset({"dr", "master", "miss", "mr", "mrs", "ms", "mx", "prof", "rev", "sir"})
_SUFFIXES = frozenset({"jr", "jnr", "sr", "snr", "ii", "iii", "iv"})
_SURNAME_FIRST_SCRIPTS = ("CJK", "HANGUL", "HIRAGANA", "KATAKANA")


class Display(NamedTuple):
    names: Style = "full"
    groups: bool = True


IN_FULL = Display()
UNTIL_CHOSEN = Display("initials", groups=False)


def shows_alike(one: Display, other: Display) -> bool:
    """Whether knowing that both show the same player tells nothing that either of them hides."""
    return one == other or one.names == other.names == "full"


def strictest(displays: Iterable[Display]) -> Display:
    """What none of them forbids."""
    all_of_them = list(displays)
    style = max((display.names for display in all_of_them), key=STYLES.index)
    return Display(style, all(display.groups for display in all_of_them))


@lru_cache(20_000)
def shorten(name: str, style: Style) -> str:
    """Ann Lee is "Ann L." by her `first_name`, and "A. L." by her `initials`."""
    if style == "full":
        return name
    words = _words(name)
    if not words:
        return ANONYMOUS
    first = words[0]
    if style == "initials" or len(first) == 1 or _may_hold_the_surname(words):
        first = _initial(first)
    return f"{first} {_initial(words[-1])}" if len(words) > 1 else first


def _words(name: str) -> list[str]:
    """The given names, then the surname."""
    before, _, after = _ASIDES.sub(" ", name).partition(",")
    return _plain_words(after) + _plain_words(before)


def _plain_words(text: str) -> list[str]:
    words = [word for word in _BETWEEN_WORDS.split(text.replace(",", " ")) if any(map(str.isalpha, word))]
    if len(words) > 1 and words[0].casefold() in _TITLES:
        # "Mrs Lee" has no first name, and her surname must not be taken for one.
        words = words[1:] if len(words) > 2 else words
    if words and words[-1].casefold() in _SUFFIXES:
        return words[:-1]
    return words


def _may_hold_the_surname(words: list[str]) -> bool:
    """As in 李小龙, which has no space, and in "LEE Ann", as some federations write it."""
    first = words[0]
    if any(unicodedata.name(letter, "").startswith(_SURNAME_FIRST_SCRIPTS) for letter in first):
        return True
    return len(first) > 2 and first.isupper() and not words[-1].isupper()


def _initial(word: str) -> str:
    """The first letter, with the marks that belong to it."""
    start = next(at for at, character in enumerate(word) if character.isalpha())
    end = start + 1
    while end < len(word) and unicodedata.category(word[end]).startswith("M"):
        end += 1
    return f"{word[start:end].title()}."
