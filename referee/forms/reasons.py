"""The standard reasons for a ruling, by kind of case. The log keeps them for good, so none names a person."""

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
    "protest": ["The ruling was mistaken", "The score was recorded wrongly", "No mistake was shown", "It came too late"],
}
_FIRST_KEY_ON_A_TIE = 5  # 1 to 4 are the seats


class KeyedReason(NamedTuple):
    key: int
    text: str


def reasons_for(kind: str) -> list[KeyedReason]:
    first = _FIRST_KEY_ON_A_TIE if kind == "tie" else 1
    return [KeyedReason(key, text) for key, text in enumerate([*_FOR_RULINGS.get(kind, ()), OTHER_REASON], first)]
