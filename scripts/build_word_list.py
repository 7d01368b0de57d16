#!/usr/bin/env python3
"""Build the default word list from Debian's scowl package. The same package always gives the same bytes."""

import argparse
import gzip
import io
import re
from collections.abc import Iterable
from pathlib import Path

SPELLINGS = ("english", "american", "british", "variant_1", "variant_2")
MAX_LEVEL = 80

# Both sets are model-labelled. docs/word-lists.md says which entries were examined.
WORDS_THAT_LOOK_ABBREVIATED = frozenset(
    {"brr", "brrr", "hmm", "pfft", "phpht", "pht", "psst", "pssts", "pst", "psts", "shh", "ssh", "zzz"}
    | {"tsk", "tsks", "tsktsk", "tsktsks"}
    | {"crwth", "crwths", "cwm", "cwms", "mix", "nth", "pwn", "pwns"}
)
ABBREVIATIONS_WITH_VOWELS = frozenset(
    {"amu", "amus", "kbar", "kbars", "kcal", "psia", "psid"}  # symbols for units
    | {"aeq", "emfs", "esc", "sle", "ufo", "ufos"}
)

_PLAYABLE = re.compile(r"[a-z]{3,}")
_VOWEL = re.compile(r"[aeiouy]")
_ROMAN_NUMERAL = re.compile(r"m{0,4}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")


def read_entries(paths: Iterable[Path]) -> set[str]:
    # Only A to Z entries are kept, so Latin-1 serves for UTF-8 builds of SCOWL as well.
    entries = (entry for path in paths for entry in path.read_text("latin-1").split("\n"))
    return set(filter(_PLAYABLE.fullmatch, entries))


def word_files(scowl: Path) -> list[Path]:
    paths = (path for spelling in SPELLINGS for path in scowl.glob(f"{spelling}-words.*"))
    return [path for path in paths if int(path.suffix[1:]) <= MAX_LEVEL]


def is_abbreviation(entry: str, filed_as_abbreviations: set[str]) -> bool:
    return entry not in WORDS_THAT_LOOK_ABBREVIATED and (
        entry in ABBREVIATIONS_WITH_VOWELS
        or entry in filed_as_abbreviations
        or not _VOWEL.search(entry)
        or bool(_ROMAN_NUMERAL.fullmatch(entry))
    )


def pack(words: Iterable[str]) -> bytes:
    """Gzip with no name, time or operating system in the header."""
    packed = io.BytesIO()
    with gzip.GzipFile(filename="", mode="wb", fileobj=packed, mtime=0) as file:
        file.write("".join(f"{word.upper()}\n" for word in sorted(words)).encode("ascii"))
    return packed.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"), help="SCOWL's word files")
    parser.add_argument("--licence", type=Path, default=Path("/usr/share/doc/scowl/copyright"), help="its notice")
    parser.add_argument("--out", type=Path, default=Path(__file__).resolve().parents[1] / "clubs" / "data")
    options = parser.parse_args()
    entries = read_entries(word_files(options.scowl))
    if not entries or not options.licence.is_file():
        parser.error("SCOWL was not found. Run `apt-get install scowl`, or give --scowl and --licence.")
    filed = read_entries(options.scowl.glob("*-abbreviations.*"))
    left_out = {entry for entry in entries if is_abbreviation(entry, filed)}
    options.out.mkdir(parents=True, exist_ok=True)
    (options.out / "default-words.txt.gz").write_bytes(pack(entries - left_out))
    (options.out / "SCOWL-LICENSE.txt").write_bytes(options.licence.read_bytes())
    print(f"{len(entries - left_out):,} words. Left out: {' '.join(sorted(left_out)).upper()}")


if __name__ == "__main__":
    main()
