"""Signing in, setting up a club, and choosing a password."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from web.forms import Form, NameField


class SignInForm(Form):
    club = NameField(
        label="Club", help_text="Its short name, such as harbour", widget=forms.TextInput({"autocapitalize": "none"})
    )
    name = NameField(label="Name", widget=forms.TextInput({"autofocus": True, "autocomplete": "username"}))
    password = forms.CharField(
        label="Password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, *arguments: Any, asks_for_club: bool, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if not asks_for_club:
            del self.fields["club"]


class NewPasswordForm(Form):
    password = forms.CharField(
        label="Password",
        help_text="At least 8 characters",
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    again = forms.CharField(
        label="The same again", strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean_again(self) -> str:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")
        return str(self.cleaned_data["again"])


class SetUpForm(NewPasswordForm):
    club = NameField(label="Club's name", widget=forms.TextInput({"autofocus": True}))
    name = NameField(
        label="Your name", help_text="You sign in with it", widget=forms.TextInput({"autocomplete": "username"})
    )
    field_order = ("club", "name")
