"""How names are compared, sorted and searched. Plain Python."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

# Letters and marks that draw nothing. Most invisible characters are found by their category instead.
_BLANKS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\uffa0]")
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_JOINERS = "\u200c\u200d"
_JOINERS_THAT_JOIN_NOTHING = re.compile(f"(?<![^\x00-\u024f])[{_JOINERS}]+|[{_JOINERS}]+(?![^\x00-\u024f])")
_ACCENTS = re.compile("[\u0300-\u036f]")
_APOSTROPHES = re.compile(r" ?['`´‘’‚‛′ʹʻʼʽʾʿꞌ＇] ?")
_HYPHENS = re.compile(r" ?[-‐‑‒–—−] ?")
_BETWEEN_WORDS = re.compile(r"[\s,.;:/()\"“”-]+")
_REMEMBERED = 20_000
# The dot on a Turkish i comes and goes with the case, and keyboards give Romanian ș as ş.
_ONE_ACCENT = (("i\u0307", "i"), ("ı", "i"), ("\u0326", "\u0327"))

Accents = tuple[tuple[str, str], ...]


def visible(text: str) -> str:
    """As it is stored: in NFC, singly spaced, and without characters that cannot be seen or that turn text round.

    A joiner stays where it shapes its neighbours, as it does in Persian.
    """
    kept = "".join(each for each in text if each in _JOINERS or unicodedata.category(each) != "Cf")
    kept = _JOINERS_THAT_JOIN_NOTHING.sub("", _BLANKS.sub("", kept))
    return " ".join(unicodedata.normalize("NFC", kept).split())


@lru_cache(_REMEMBERED)
def name_key(name: str) -> str:
    """A name without its case, spacing, accents and kind of apostrophe or hyphen. See also `accents_agree`.

    Only Latin letters become ASCII. 李 and 黎 are both Li, but they are two names.
    """
    text = _VARIATION_SELECTORS.sub("", visible(name))
    text = _APOSTROPHES.sub("'", text)
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    text = "".join(_plain_letter(each) for each in text if each not in _JOINERS)
    return " ".join(_HYPHENS.sub("-", text).split())


def _plain_letter(letter: str) -> str:
    if letter.isascii() or not unicodedata.name(letter, "").startswith("LATIN"):
        return letter
    return anyascii(letter).lower()


def _words(text: str) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(text.replace("'", "")) if word]


def group_key(group: str) -> str:
    """As `name_key`, and without punctuation, so that St. Mary's is St Marys."""
    key = name_key(group)
    return " ".join(_words(key)) or key


@lru_cache(_REMEMBERED)
def accents(name: str) -> Accents:
    """Each word that has any, with them. Đ and Ø count. Their place in the word does not: Hoà is also written Hòa."""
    text = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", visible(name))).casefold()
    for variant, usual in _ONE_ACCENT:
        text = text.replace(variant, usual)
    marked = ((name_key(word), "".join(sorted(filter(_is_accent, word)))) for word in _words(_HYPHENS.sub("-", text)))
    return tuple(sorted((word, marks) for word, marks in marked if marks))


def _is_accent(character: str) -> bool:
    return bool(_ACCENTS.match(character)) or _plain_letter(character) != character


def accents_agree(one: str, other: str) -> bool:
    """Dũng and Dụng are two names. Dung, typed with no accents, may be either."""
    return not accents(one) or not accents(other) or accents(one) == accents(other)


def word_orders(name: str) -> list[list[str]]:
    """The name's words, beginning with each in turn, since a family name may come first or last."""
    words = _parts(name)
    return [words[first:] + words[:first] for first in range(len(words))]


def _parts(name: str) -> list[str]:
    """Its words. In a script without spaces, each character may be one."""
    words = _words(unicodedata.normalize("NFC", name_key(name)))
    return [part for word in words for part in (word if is_unspaced(word) else [word])]


def same_name(one: str, other: str) -> bool:
    """Whatever the order and the spacing: Ann Lee is "Lee, Ann", and 林晓岚 is 晓岚 林."""
    reordered = sorted(_words(name_key(one))) == sorted(_words(name_key(other)))
    respaced = any("".join(order) == "".join(_parts(other)) for order in word_orders(one))
    return (reordered or respaced) and accents_agree(one, other)


@lru_cache(_REMEMBERED)
def unspaced_forms(name: str) -> tuple[str, ...]:
    """The Chinese, Japanese or Korean part of a name, run together in each order, as keys."""
    wide = [part for part in _parts(name) if _is_wide(part)]
    return tuple(name_key("".join(order)) for order in word_orders(" ".join(wide))) if len(wide) > 1 else ()


def _romanised_words(name: str) -> list[str]:
    return _words(anyascii(name_key(name)).lower())


@lru_cache(_REMEMBERED)
def sort_key(name: str) -> tuple[str, str]:
    """Émile sorts under E and Łukasz under L, and Player 2 comes before Player 10."""
    letters = " ".join(_romanised_words(name))
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), letters), name


@lru_cache(_REMEMBERED)
def search_text(name: str) -> str:
    """What a search looks through: the name's words without punctuation, as written and in Latin letters."""
    return " ".join(dict.fromkeys(_words(name_key(name)) + _romanised_words(name)))


@lru_cache(_REMEMBERED)
def _searched(texts: tuple[str, ...]) -> str:
    return " ".join(form for text in texts for form in (search_text(text), *unspaced_forms(text)))


@lru_cache(100)
def _search_words(search: str) -> list[str]:
    return _words(name_key(search))


def matches(search: str, *texts: str) -> bool:
    """Whether each word of the search is somewhere in the texts, in any order. An empty search matches all."""
    return all(word in _searched(texts) for word in _search_words(search))


def is_unspaced(name: str) -> bool:
    """Chinese and Japanese leave no space around a name."""
    return len(name) > 1 and _is_wide(name)


def _is_wide(text: str) -> bool:
    return all(unicodedata.east_asian_width(letter) == "W" for letter in text)


def mentions(text: str, name: str) -> bool:
    """Whether every word of the name stands in the text, whole or as a possessive, in any order."""
    said = set(re.findall(r"\w+", search_text(text)))
    words = re.findall(r"\w+", " ".join(_romanised_words(name)))
    return bool(words) and all(word in said or f"{word}s" in said for word in words)


@lru_cache(_REMEMBERED)
def _forms(name: str) -> tuple[str, str]:
    """The name run together: in its own order, and with its words sorted."""
    words = _romanised_words(" ".join(_parts(name))) or [name]
    return "".join(words), "".join(sorted(words))


def _slips_allowed(form: str) -> int:
    if len(form) < 4:
        return 0
    return 1 if len(form) < 12 else 2


def _digits(name: str) -> list[str]:
    return re.findall(r"\d+", name)


class NearNames:
    """Finds the names that may be another spelling of one: "Lee, Ann", "Anne Lee" and "AnnLee" for "Ann Lee"."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = list(dict.fromkeys(names))
        self._in_order = [_forms(name)[0] for name in self._names]
        self._sorted = [_forms(name)[1] for name in self._names]

    def near(self, name: str) -> list[str]:
        """The nearest first, the name itself included. Names that differ in a number are never near."""
        found = [self._names[index] for _, index in sorted(self._distances(name))]
        return [each for each in dict.fromkeys(found) if _digits(each) == _digits(name)]

    def _distances(self, name: str) -> Iterator[tuple[int, int]]:
        for form, others in zip(_forms(name), (self._in_order, self._sorted), strict=True):
            close = process.extract(form, others, scorer=OSA.distance, score_cutoff=_slips_allowed(form), limit=None)
            for _, distance, index in close:
                yield distance, index
