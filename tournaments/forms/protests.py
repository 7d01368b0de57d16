"""Lodging a protest against a tournament's decision, and deciding it."""

from collections.abc import Sequence
from typing import Any

from django import forms

from tournaments.forms.rounds import PaperScoresForm
from tournaments.selectors.naming import ShownEntrant
from web.forms import LONGEST_TEXT, Form
from web.reasons import GroundsField, RemarkField, StandardReasonField


class ProtestForm(Form):
    entrant = forms.ChoiceField(label="Who protests", required=False)
    note = GroundsField()

    def __init__(self, *arguments: Any, concerned: Sequence[ShownEntrant], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.offer("entrant", [*((each.id, each.display_name) for each in concerned), ("", "I do, as staff")])
        self.initial["entrant"] = concerned[0].id


class _RulingForm(Form):
    remark = RemarkField()
    committee = forms.CharField(
        label="Committee", help_text="If one decided, its members' names", max_length=LONGEST_TEXT, required=False
    )


class RejectionForm(_RulingForm):
    reason = StandardReasonField(["No mistake was shown", "The ruling was right", "It came too late"])


class ReversalForm(_RulingForm):
    reason = StandardReasonField(["The ruling was mistaken", "The score was recorded wrongly"])


class PaperReversalForm(ReversalForm, PaperScoresForm):
    """With the right scores."""
