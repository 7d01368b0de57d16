"""Speaking to the whole room."""

from typing import Any

from django import forms

from tournaments.rules.events import LONGEST_ROUND
from tournaments.rules.state import Stage
from web.forms import LONGEST_TEXT, Form
from web.reasons import RemarkField, StandardReasonField


class ThisRoundForm(Form):
    """It names the round that it saw, and not the version, which moves on with every result."""

    round = forms.IntegerField(label="Round", min_value=0, max_value=1000, required=False, widget=forms.HiddenInput)


class ClockForm(ThisRoundForm):
    minutes = forms.IntegerField(label="Minutes", min_value=1, max_value=LONGEST_ROUND)


class ExtensionForm(ThisRoundForm):
    table = forms.TypedChoiceField(label="More time for", coerce=int, required=False, empty_value=None)
    minutes = forms.IntegerField(label="Minutes", min_value=1, max_value=LONGEST_ROUND, initial=5)

    def __init__(self, *arguments: Any, stage: Stage | None, **options: Any) -> None:
        super().__init__(*arguments, **options)
        playing = [table.number for table in stage.tables if not table.scores] if stage else []
        self.offer("table", [("", "All"), *((number, f"Table {number}") for number in playing)])


class PauseForm(Form):
    reason = StandardReasonField(["Fire drill", "A break", "An announcement", "A fault in the hall"], "Reason to pause")
    remark = RemarkField()


class MessageForm(Form):
    text = forms.CharField(label="Message to the room", max_length=LONGEST_TEXT)
