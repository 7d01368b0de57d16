"""What the public sees."""

from typing import Any

from django import forms

from clubs.privacy.selectors import club_privacy
from clubs.privacy.sentences import STYLE_CHOICES
from web.forms import FactsForm, Form, NameField, player_named


class ClubPrivacyForm(FactsForm):
    names = forms.ChoiceField(label="Names", choices=STYLE_CHOICES, widget=forms.RadioSelect)
    groups = forms.BooleanField(label="Show each player's group, such as their school", required=False)
    indexed = forms.BooleanField(label="Let search engines list the public pages", required=False)

    def __init__(self, *arguments: Any, club: int, **options: Any) -> None:
        initial = forms.model_to_dict(club_privacy(club))
        super().__init__(*arguments, facts=initial, initial=initial, **options)


class AnonymityForm(Form):
    """`player` cleans to an id."""

    player = NameField(label="Player's full name", max_length=200)
    anonymous = forms.BooleanField(required=False, initial=True, widget=forms.HiddenInput)

    def __init__(self, *arguments: Any, club: int, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._club = club

    def clean_player(self) -> str:
        return player_named(self._club, self.cleaned_data["player"])


class LapsedForm(Form):
    since = forms.DateField(
        label="Not played since",
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages=dict.fromkeys(("required", "invalid"), "Give a date, such as 2025-09-01."),
    )


class EraseLapsedForm(LapsedForm):
    preview = forms.CharField(label="The preview", max_length=64, widget=forms.HiddenInput)
