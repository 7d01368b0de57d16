"""The club's webhooks."""

from django import forms

from web.forms import Form, NameField


class WebhookForm(Form):
    url = forms.CharField(
        label="Receiver's address", max_length=500, widget=forms.URLInput({"placeholder": "https://"})
    )
    types = NameField(
        label="Types of event",
        help_text="Such as game_finished, case_settled. Empty for all.",
        max_length=2000,
        required=False,
    )

    def clean_types(self) -> list[str]:
        return str(self.cleaned_data["types"]).replace(",", " ").split()


class ResendForm(Form):
    cursor = forms.IntegerField(label="Event", min_value=1, max_value=2**53, widget=forms.HiddenInput)
