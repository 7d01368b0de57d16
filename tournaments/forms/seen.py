"""A form says what it saw, so that a stale one changes nothing."""

import hashlib
from typing import Any

from django import forms

from web.forms import Form, SeenField


def fingerprint(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:20]


class StepForm(Form):
    """For a step that depends on the whole tournament."""

    seen = SeenField()


class FactsForm(Form):
    """For a step that depends on a few `facts`, and must not fail because something else has changed."""

    saw = forms.CharField(label="What the page showed", required=False, widget=forms.HiddenInput)
    stale_message = "This has changed since the page was opened. Reload it, and look again."

    def __init__(self, *arguments: Any, facts: object, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["saw"].initial = fingerprint(facts)

    def clean(self) -> None:
        if self.cleaned_data.get("saw") not in ("", self.fields["saw"].initial):
            self.errors.clear()
            raise forms.ValidationError(self.stale_message)
