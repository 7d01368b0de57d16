"""Read a club's word list, deciding for each entry whether it is a word that can be called."""

import re
from collections import Counter
from typing import NamedTuple

import msgspec

from uploads.errors import Skipped, UnreadableFile, quotable
from uploads.formats import refuse_oversize
from uploads.word_layouts import TITLE, Entry, read_entries

__all__ = ["MAX_MEGABYTES", "Skipped", "WordList", "read_word_list"]

MAX_MEGABYTES = 40
MIN_LETTERS = 3
MAX_LETTERS = 64
MAX_LISTED = 200

_EDITION_MARKS = "#$+^†‡"
_FIRST_WORD = re.compile(r"([^\s,;:=(\[|]*)\s*(.{0,80})", re.DOTALL)


class WordList(msgspec.Struct, frozen=True):
    """`words` are sorted, unique, upper-case A to Z. `skipped` lists the first of `skipped_count` entries left out."""

    words: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    skipped_count: int


class _Habits(NamedTuple):
    """How most of a list is written, which decides what an entry written otherwise means."""

    lower_case: bool
    upper_case: bool
    definitions: bool


def read_word_list(data: bytes) -> WordList:
    """Read text, CSV, JSON or XLSX, or raise `UnreadableFile`. Short words and repeats go without a remark."""
    refuse_oversize(data, MAX_MEGABYTES)
    entries = read_entries(data)
    habits = _habits(entries)
    words: set[str] = set()
    skipped: list[Skipped] = []
    skipped_count = 0
    for line, text, why in entries:
        word, rest = _split(text)
        if not why and len(word) < MIN_LETTERS and word.isalpha():
            continue
        if why := why or _objection(word, rest, habits):
            skipped_count += 1
            if skipped_count <= MAX_LISTED:
                skipped.append(Skipped(line, quotable(text), why))
        else:
            words.add(word.upper())
    if not words:
        example = f' Line {skipped[0].line}, "{skipped[0].text}", was skipped: {skipped[0].why}.' if skipped else ""
        raise UnreadableFile(
            "no_words", f"The file has no words of {MIN_LETTERS} or more letters. Put one word on each line.{example}"
        )
    return WordList(tuple(sorted(words)), tuple(skipped), skipped_count)


def _split(text: str) -> tuple[str, str]:
    """Part an entry into its first word, without edition marks, and the start of whatever follows."""
    if text.isalpha():
        return text, ""
    match = _FIRST_WORD.match(text)
    assert match  # The pattern matches the empty string.
    return match[1].strip('"“”\u200b').rstrip(_EDITION_MARKS), match[2]


def _habits(entries: list[Entry]) -> _Habits:
    # Spread over the whole list, since a sorted one may put all its capitalised entries first.
    sample = [_split(text) for _, text, why in entries[:: 1 + len(entries) // 5000] if not why]
    counts: Counter[str] = Counter()
    for word, rest in sample:
        counts.update(lower=word.islower(), upper=word.isupper(), defined=bool(rest))
    half = len(sample) / 2
    return _Habits(counts["lower"] > half, counts["upper"] > half, counts["defined"] > half)


def _objection(word: str, rest: str, habits: _Habits) -> str:
    """Say why an entry is not a playable word, or return "" if it is one."""
    if word.endswith("*") or rest == "*":
        return "marked with a star as not a word"
    if not (word.isascii() and word.isalpha()):
        return "has characters other than the letters A to Z"
    if len(word) > MAX_LETTERS:
        return f"longer than {MAX_LETTERS} letters"
    if habits.lower_case and not word.islower():
        return "capitalised in a lower-case list, so a proper noun or an abbreviation"
    if rest and habits.upper_case and not word.isupper():
        return TITLE
    if rest and not habits.definitions and _continues_the_entry(word, rest):
        return "more than one word"
    return ""


def _continues_the_entry(word: str, rest: str) -> bool:
    """In a list of bare words, "ice cream" is a phrase, while "NOSE to sniff" and "nose (n)" are definitions."""
    rest = rest.lstrip(",; ")
    return rest[:1].isalpha() and not (word.isupper() and not rest.isupper())
