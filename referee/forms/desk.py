"""Ruling on a case, and claiming one."""

from django import forms

from web.forms import Form, ReasonField


class RulingForm(Form):
    choice = forms.CharField(label="Ruling", max_length=40)
    reason = ReasonField(label="Reason", required=False)


class ClaimForm(Form):
    """`holder` is the id of the claimant that the page showed."""

    holder = forms.CharField(label="Claimant", max_length=36, required=False, widget=forms.HiddenInput)
