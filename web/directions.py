"""Right-to-left names in English. Left alone, one draws the number or the name after it into its own direction."""

import re

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

_LETTERS = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]+"
_APOSTROPHE = "(?:&#x27;|\u2019)"
_WITHIN_A_NAME = f"(?:[ \u200c\u200d-]|{_APOSTROPHE}|&quot;){{1,2}}"
_NAME = re.compile(f"{_LETTERS}(?:{_WITHIN_A_NAME}{_LETTERS})*(?:{_APOSTROPHE}(?!s))?")


def isolated(text: str) -> SafeString:
    """HTML for the text, with each right-to-left name in a `bdi` element of its own."""
    return SafeString(_NAME.sub(r"<bdi>\g<0></bdi>", conditional_escape(text)))
