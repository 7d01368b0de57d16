"""Opening a night, and making cards."""

from typing import Any

from django import forms

from office.nights.selectors import tournaments_at_tables
from office.nights.services import MOST_HOURS, MOST_TABLES, USUAL_HOURS
from web.forms import Form


class OpeningForm(Form):
    hours = forms.IntegerField(label="Hours from now", min_value=1, max_value=MOST_HOURS, initial=USUAL_HOURS)
    totals_only = forms.BooleanField(
        label="Tables may keep score on paper, and enter just their totals on the pad", required=False
    )
    tournaments = forms.MultipleChoiceField(
        label="Tonight the cards also open the games of", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, *arguments: Any, club: int, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.offer("tournaments", [(each.id, each.row.name) for each in tournaments_at_tables(club).values()])


class TableCodesForm(Form):
    tables = forms.IntegerField(label="Tables in all", min_value=1, max_value=MOST_TABLES)
