"""Starting a casual game, and paging through games and their events."""

from typing import Any

from django import forms

from games.forms import GameOptionsForm
from web.forms import Form, NameField


class _NamesWidget(forms.TextInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.getlist(name)


class _NamesField(forms.Field):
    """Several inputs of one name. Empty ones are passed over."""

    widget = _NamesWidget

    def to_python(self, value: Any) -> tuple[str, ...]:
        field = NameField(required=False, error_messages={"max_length": "Type at most %(limit_value)d characters."})
        names = [field.clean(typed) for typed in value]
        return tuple(filter(None, names))


class NewGameForm(GameOptionsForm):
    player = _NamesField(label="Players", error_messages={"required": "Name 2 to 4."})
    label = NameField(label="Table's name", help_text="Leave it empty for the next free number", required=False)


class WallForm(Form):
    before = forms.IntegerField(label="Page", min_value=0, max_value=2**53, required=False)


class ReplayForm(Form):
    version = forms.IntegerField(label="Event", required=False)
