"""A name to suggest for the tournament that follows another."""

import re

_ENDS_IN_A_COUNT = re.compile(r"(?P<stem>.*?(?:^|\s|#))(?P<count>\d{1,3})")
_LONGEST_STEM = 76


def next_name(name: str) -> str:
    """After "Club night" comes "Club night 2", and after "Week 9" comes "Week 10"."""
    if numbered := _ENDS_IN_A_COUNT.fullmatch(name):
        return f"{numbered['stem'][:_LONGEST_STEM]}{int(numbered['count']) + 1}"
    return f"{name[:_LONGEST_STEM]} 2"
