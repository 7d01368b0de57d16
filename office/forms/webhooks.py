"""The club's webhooks."""

from django import forms

from web.forms import Form


class WebhookForm(Form):
    url = forms.CharField(
        label="Receiver's address", max_length=500, widget=forms.URLInput({"placeholder": "https://"})
    )


class ResendForm(Form):
    cursor = forms.IntegerField(label="Event", min_value=1, max_value=2**53, widget=forms.HiddenInput)
