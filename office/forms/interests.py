"""Declaring an interest."""

from collections.abc import Sequence
from typing import Any

from django import forms

from clubs.models import Person
from clubs.players.selectors import list_players
from clubs.spelling import name_key
from web.forms import Form, NameField

_MOST_SUGGESTED = 5


class InterestForm(Form):
    """`people` are those for whom the sender may declare one. `player` cleans to an id."""

    person = forms.ChoiceField(label="Who has it")
    player = NameField(label="In a player", help_text="In full, as the desk shows it", max_length=200, required=False)
    group = NameField(label="Or in a group", help_text="Such as a family or a school", required=False)

    def __init__(self, *arguments: Any, club: int, people: Sequence[Person], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._club = club
        self.offer("person", [(person.pk, person.name) for person in people])

    def clean_player(self) -> str | None:
        typed = self.cleaned_data["player"]
        if not typed:
            return None
        near = list_players(self._club, typed.partition("(")[0].strip())
        same = [each for each in near if name_key(each.display_name) == name_key(typed)]
        if len(same) == 1:
            return str(same[0].pk)
        if not near:
            raise forms.ValidationError("The club has no player of that name.")
        names = "; ".join(each.display_name for each in near[:_MOST_SUGGESTED])
        raise forms.ValidationError("Type the name in full, as one of: %(names)s.", params={"names": names})

    def clean_group(self) -> str | None:
        return self.cleaned_data["group"] or None

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["player"]) == bool(self.cleaned_data["group"]):
            raise forms.ValidationError("Fill in either a player or a group.")
