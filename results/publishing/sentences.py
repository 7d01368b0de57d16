"""Results as lines of plain text."""

from django.contrib.humanize.templatetags.humanize import ordinal


def points_in_words(points: float) -> str:
    return f"{round(points, 2):g} point{'' if points == 1 else 's'}"


def ranked_line(rank: int | None, shared: bool, name: str, group: str, *remarks: str) -> str:
    """As in "2nd Ann L., Hill School: 12 points". A chat would take "2." for a list, and renumber it."""
    who = name if not group or group in name else f"{name}, {group}"
    return f"{_rank(rank, shared)} {who}: {', '.join(filter(None, remarks))}"


def _rank(rank: int | None, shared: bool) -> str:
    if rank is None:
        return "Unranked"
    return f"Joint {ordinal(rank)}" if shared else str(ordinal(rank))
