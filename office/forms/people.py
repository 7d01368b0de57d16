"""The club's people, and their tokens."""

from collections.abc import Iterable
from typing import Any

from django import forms

from clubs.models import Person
from clubs.roles import ROLES, at_least
from clubs.spelling import sort_key
from clubs.tokens import LONGEST_LIFE_DAYS
from web.forms import Form, NameField

_ROLES = [(role, role.title()) for role in ROLES]


class PersonForm(Form):
    name = NameField(label="Name")
    role = forms.ChoiceField(label="Role", choices=_ROLES, initial="referee")


class PersonChangeForm(Form):
    """`was` is the role that the page showed."""

    do = forms.ChoiceField(
        label="Action", choices=[(each, each) for each in ("role", "code", "link", "remove", "restore", "erase")]
    )
    role = forms.ChoiceField(label="Role", choices=_ROLES, required=False)
    was = forms.ChoiceField(label="The role shown", choices=_ROLES, required=False, widget=forms.HiddenInput)

    def clean_role(self) -> str:
        if self.cleaned_data.get("do") == "role" and not self.cleaned_data["role"]:
            raise forms.ValidationError(self.fields["role"].error_messages["required"])
        return str(self.cleaned_data["role"])


class TokenForm(Form):
    person = forms.CharField(
        label="Whose it is",
        help_text="The audit trail names them for all that it does",
        max_length=36,
        required=False,
        widget=forms.HiddenInput,
    )
    label = NameField(label="What it is for", required=False)
    role = forms.ChoiceField(label="Role")
    days = forms.IntegerField(
        label="Days until it expires",
        help_text="Empty for never",
        min_value=1,
        max_value=LONGEST_LIFE_DAYS,
        required=False,
    )

    def __init__(self, *arguments: Any, highest_role: str, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.offer("role", [(role, label) for role, label in _ROLES if at_least(highest_role, role)])

    def offer_owners(self, people: Iterable[Person]) -> None:
        in_order = sorted(people, key=lambda person: sort_key(person.name))
        self.fields["person"].widget = forms.Select(choices=[(person.pk, person.name) for person in in_order])
