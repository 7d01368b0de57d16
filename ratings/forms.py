"""Choices about ratings. Each form says the value that it wants, so sending it twice changes nothing more."""

from collections.abc import Sequence
from typing import Any

from django import forms

from tournaments.rules.entries import MOST_ENTRANTS
from web.forms import Form, NameField, SeenField


class SearchForm(Form):
    search = NameField(label="Find a player", required=False, widget=forms.SearchInput)


class OlderGamesForm(Form):
    before = forms.IntegerField(label="Before game", required=False, min_value=0, max_value=2**53)


class _YesOrNoField(forms.TypedChoiceField):
    def __init__(self, label: str) -> None:
        super().__init__(label=label, choices=[("yes", "Yes"), ("no", "No")], coerce=lambda value: value == "yes")


class PublishForm(Form):
    public = _YesOrNoField("Public")


class MarkForm(Form):
    rated = _YesOrNoField("Rated")


class SeedingForm(Form):
    seen = SeenField()
    first_round = forms.BooleanField(label="Spread the best players over the first round's tables", required=False)

    def __init__(self, *arguments: Any, divisions: Sequence[str], **options: Any) -> None:
        """`divisions` is empty unless there are some to fill."""
        super().__init__(*arguments, **options)
        if divisions:
            self.fields["divisions"] = forms.BooleanField(label="Fill the divisions, best first", required=False)
        self.size_names = [f"size_{number}" for number in range(len(divisions))]
        for name, division in zip(self.size_names, divisions, strict=True):
            self.fields[name] = forms.IntegerField(
                label=f"Players in division {division}", required=False, min_value=0, max_value=MOST_ENTRANTS
            )

    def sizes(self) -> list[int]:
        return [self.cleaned_data[name] or 0 for name in self.size_names]
