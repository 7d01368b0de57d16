"""Declaring an interest."""

from collections.abc import Sequence
from typing import Any

from django import forms

from clubs.models import Person
from web.forms import Form, NameField, player_named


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
        return player_named(self._club, typed) if typed else None

    def clean_group(self) -> str | None:
        return self.cleaned_data["group"] or None

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["player"]) == bool(self.cleaned_data["group"]):
            raise forms.ValidationError("Fill in either a player or a group.")
