"""Giving each of a tournament's groups the number by which its log knows it."""

from collections.abc import Iterable

from clubs.spelling import group_key
from tournaments.models import GroupName
from tournaments.services.editing import Edit


def number_groups(edit: Edit, names: Iterable[str]) -> list[int | None]:
    """A number for each name, or None for an empty one. Two spellings of one name are one group."""
    numbers: dict[str, int | None] = {group_key(name): number for number, name in edit.group_names.items()}
    numbers[""] = None
    in_the_log = (entrance.group or 0 for entrance in edit.state.entrants.values())
    last = max([0, *edit.group_names, *in_the_log])
    found = []
    new_groups = []
    for name in names:
        key = group_key(name)
        if key not in numbers:
            last += 1
            numbers[key] = last
            edit.group_names[last] = name
            new_groups.append(GroupName(tournament=edit.id, number=last, name=name))
        found.append(numbers[key])
    GroupName.objects.bulk_create(new_groups)
    return found


def respell_group(edit: Edit, number: int, name: str) -> None:
    """For all who are in it."""
    GroupName.objects.filter(tournament=edit.id, number=number).update(name=name)
    edit.group_names[number] = name
