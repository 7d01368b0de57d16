"""The club's players."""

from django import forms

from web.forms import Form, NameField


class PlayerSearchForm(Form):
    search = NameField(label="Find a player", required=False, widget=forms.SearchInput)


class RenameForm(Form):
    name = NameField(label="Name")
