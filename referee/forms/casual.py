"""A casual game from paper, and its link for spectators."""

from typing import Any

from django import forms
from django.utils import timezone

from clubs.players.identity import Named
from games.rules.adjustments import LARGEST_ADJUSTMENT
from games.rules.equipment import MOST_CARDS
from games.services.paper import PaperSeat
from web.forms import Form, NameField

_SEATS = range(1, 5)


class PaperGameForm(Form):
    played_on = forms.DateField(
        label="Played on",
        initial=timezone.localdate,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages=dict.fromkeys(("required", "invalid"), "Choose a date, as in 2027-01-09."),
    )

    def __init__(self, *arguments: Any, may_rate: bool, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for seat in _SEATS:
            name = NameField(label=f"Player {seat}", required=seat <= 2, widget=forms.TextInput({"list": "known"}))
            self.fields[f"name_{seat}"] = name
            self.fields[f"total_{seat}"] = forms.IntegerField(
                label=f"Total {seat}", required=seat <= 2, min_value=-LARGEST_ADJUSTMENT, max_value=LARGEST_ADJUSTMENT
            )
            self.fields[f"cards_{seat}"] = forms.IntegerField(
                label=f"Cards {seat}", required=False, min_value=0, max_value=MOST_CARDS
            )
        if may_rate:
            self.fields["rated"] = forms.BooleanField(label="Rate this game", required=False)

    def clean(self) -> None:
        for seat in _SEATS if not self.errors else ():
            has_name = bool(self.cleaned_data[f"name_{seat}"])
            if has_name != (self.cleaned_data[f"total_{seat}"] is not None):
                self.add_error(f"total_{seat}" if has_name else f"name_{seat}", "Give both a name and a total.")

    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}_{seat}"] for part in ("name", "total", "cards")] for seat in _SEATS]

    def seats(self) -> list[PaperSeat]:
        typed = self.cleaned_data
        return [
            PaperSeat(Named(typed[f"name_{seat}"]), typed[f"total_{seat}"], typed[f"cards_{seat}"] or 0)
            for seat in _SEATS
            if typed[f"name_{seat}"]
        ]


class SpectatorsForm(Form):
    do = forms.ChoiceField(label="Step", choices=[("open", "open"), ("revoke", "revoke")])
