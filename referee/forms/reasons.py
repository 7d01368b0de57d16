"""The standard reasons for a ruling, by kind of case. Each has a code in `games.rules.standard_texts`."""

from typing import NamedTuple

from web.reasons import OTHER_REASON

_FOR_RULINGS = {
    "challenge": [
        "The word list is mistaken",
        "A proper noun, an abbreviation, or needs a hyphen",
        "The word was typed wrongly",
        "Checked in the agreed dictionary",
    ],
    "tie": ["I heard who began first", "The pad's times decide", "The table's account decides"],
    "appeal": ["The word came in time", "The word came too late", "The ruling was mistaken", "The ruling was right"],
    "summons": ["A question was answered", "A slip was fixed", "The equipment was put right", "A warning was given"],
    "protest": [
        "The ruling was mistaken",
        "The score was recorded wrongly",
        "No mistake was shown",
        "It came too late",
    ],
    "correction": ["The players agree", "The score sheet shows it", "The players do not agree", "It came too late"],
    "backlog": ["They were played in time", "They were played after time", "The ruling does not touch them"],
}
_FIRST_KEY_AFTER_DIGITS = 5  # 1 to 4 are a tie's seats, or a count of rounds


class KeyedReason(NamedTuple):
    key: int
    text: str


def reasons_for(kind: str) -> list[KeyedReason]:
    first = _FIRST_KEY_AFTER_DIGITS if kind in ("tie", "backlog") else 1
    return [KeyedReason(key, text) for key, text in enumerate([*_FOR_RULINGS.get(kind, ()), OTHER_REASON], first)]
