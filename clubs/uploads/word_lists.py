"""Read a club's word list, deciding for each entry whether it is a word that can be called."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

import msgspec

from clubs.uploads.errors import Skipped, UnreadableFile, quotable, refuse_oversize
from clubs.uploads.word_files import read_entries
from clubs.uploads.word_tables import TITLE, Entry, Reading

MAX_MEGABYTES = 40
MIN_LETTERS = 3
MAX_LETTERS = 64
MAX_LISTED = 200
SAMPLE_SIZE = 24

_MARKS = "#$+^†‡%!&~@<>§¶°•¢"
# Games keep the hash of their list, so a change in which words a file gives adds a reading and leaves the earlier ones.
CURRENT_READING = Reading(marks=_MARKS, layout_marks=_MARKS + "*", refuses_stems=True)
EARLIER_READINGS = (Reading(marks="#$+^†‡", layout_marks="#$+*", refuses_stems=False),)
_FIRST_WORD = re.compile(r"([^\s,;:=(\[|]*)\s*(.{0,80})", re.DOTALL)


class WordList(msgspec.Struct, frozen=True):
    """`words` are sorted, unique, upper-case A to Z. `skipped` lists the first of `skipped_count` entries left out."""

    words: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    skipped_count: int

    @property
    def sample(self) -> tuple[str, ...]:
        """A few words from all through the list, for a person to judge it by."""
        return self.words[:: 1 + (len(self.words) - 1) // SAMPLE_SIZE]


class _Habits(NamedTuple):
    """How most of a list is written, which decides what an entry written otherwise means."""

    lower_case: bool
    upper_case: bool
    definitions: bool


def read_word_list(data: bytes, encoding: str | None = None, reading: Reading = CURRENT_READING) -> WordList:
    """Read text, CSV, JSON or a workbook, or raise `UnreadableFile`. Short words and repeats go without a remark."""
    refuse_oversize(data, MAX_MEGABYTES)
    entries = read_entries(data, encoding, reading)
    habits = _habits(entries, reading)
    words: set[str] = set()
    skipped: list[Skipped] = []
    skipped_count = 0
    for line, text, why in entries:
        word, rest = _split(text, reading)
        if not why and len(word) < MIN_LETTERS and word.isalpha():
            continue
        if why := why or _objection(word, rest, habits):
            skipped_count += 1
            if skipped_count <= MAX_LISTED:
                skipped.append(Skipped(line, quotable(text), why))
        else:
            words.add(word.upper())
    if not words:
        example = f" {skipped[0]}" if skipped else ""
        raise UnreadableFile(
            "no_words", f"The file has no words of {MIN_LETTERS} or more letters. Put one word on each line.{example}"
        )
    return WordList(tuple(sorted(words)), tuple(skipped), skipped_count)


def every_reading(data: bytes) -> Iterator[tuple[str, ...]]:
    """The words that an upload of this file gives, or gave under an earlier release or with its encoding chosen."""
    for encoding, reading in product((None, "utf-8"), (CURRENT_READING, *EARLIER_READINGS)):
        with suppress(UnreadableFile):
            yield read_word_list(data, encoding, reading).words


def _split(text: str, reading: Reading) -> tuple[str, str]:
    """Part an entry into its first word, without its marks, and the start of whatever follows."""
    if text.isalpha():
        return text, ""
    match = _FIRST_WORD.match(text)
    assert match  # The pattern matches the empty string.
    return match[1].strip('"“”\u200b').rstrip(reading.marks), match[2]


def _habits(entries: list[Entry], reading: Reading) -> _Habits:
    # Spread over the whole list, since a sorted one may put all its capitalised entries first.
    sample = [_split(text, reading) for _, text, why in entries[:: 1 + len(entries) // 5000] if not why]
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
