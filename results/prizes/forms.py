"""Prizes, categories and records."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms

from results.prizes.models import PrizeList
from results.prizes.rules.events import LOWEST_PLACE, MOST_PRIZES, Prize
from results.prizes.sentences import KIND_WORDS
from tournaments.rules.state import Tournament
from tournaments.selectors.naming import Names
from web.forms import FactsForm, Form, NameField, VersionField

_PLACES = re.compile(r"(\d{1,3})(?:st|nd|rd|th)?(?: *(?:-|–|to) *(\d{1,3})(?:st|nd|rd|th)?)?", re.ASCII)


class PrizeForm(Form):
    kind = forms.ChoiceField(label="For", choices=[(kind, words.capitalize()) for kind, words in KIND_WORDS.items()])
    places = NameField(label="Places", help_text="1 for the winner alone, or 1-3 for three prizes", initial="1")
    division = forms.ChoiceField(label="Division", required=False)
    category = NameField(label="Category", help_text="Optional, such as Under 12 or Newcomer", required=False)
    name = NameField(label="Name", help_text="Optional, such as The Harbour Cup", required=False)

    def __init__(self, *arguments: Any, divisions: Sequence[str], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.offer("division", [("", "Every division"), *((each, each) for each in divisions)])
        if not divisions:
            del self.fields["division"]

    def clean_places(self) -> range:
        found = _PLACES.fullmatch(self.cleaned_data["places"])
        places = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not places or places[0] < 1 or places[-1] > LOWEST_PLACE:
            raise forms.ValidationError(f"Type a place from 1 to {LOWEST_PLACE}, or a run of them such as 1-3.")
        return places

    def prizes(self) -> list[Prize]:
        typed = self.cleaned_data
        division = typed.get("division") or None
        category = typed["category"] or None
        return [Prize(typed["name"], typed["kind"], place, division, category) for place in typed["places"]]


class MoveForm(Form):
    """With no `to`, the prize is removed."""

    expected_version = VersionField()
    position = forms.IntegerField(label="Prize", min_value=0, max_value=MOST_PRIZES)
    to = forms.IntegerField(label="New position", min_value=0, max_value=MOST_PRIZES, required=False)


class SeveralForm(Form):
    several = forms.BooleanField(label="One player can win several prizes", required=False)


class CategoryForm(FactsForm):
    name = NameField(label="Category", widget=forms.HiddenInput)
    entrants = forms.MultipleChoiceField(label="Who is in it", required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(
        self, *arguments: Any, state: Tournament, names: Names, listed: PrizeList, category: str, **options: Any
    ) -> None:
        self.members = listed.members(category, state)
        initial = {"name": category, "entrants": self.members}
        super().__init__(*arguments, facts=self.members, initial=initial, **options)
        self.offer("entrants", [(each.id, each.display_name) for each in names.alphabetical(state.entries)])


class ReadingForm(Form):
    step = forms.IntegerField(label="Step", min_value=0, max_value=100_000, required=False)
    full_names = forms.BooleanField(required=False)


class RecordsForm(Form):
    tournaments_only = forms.BooleanField(required=False)
