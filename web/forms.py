"""The base of every form. Its refusals name a field by its label, and say what is allowed."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any, Self

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from clubs.models import LONGEST_NAME
from clubs.players.selectors import is_listed, player_names_in_order
from clubs.spelling import name_key
from clubs.uploads.decoding import ENCODINGS
from eventlog.refusals import BadValue

LONGEST_TEXT = 500
_MOST_CHOICES_LISTED = 8
_MOST_NAMES_SUGGESTED = 5


class Renderer(TemplatesSetting):
    form_template_name = "web/form.html"
    field_template_name = "web/field.html"


class Form(forms.Form):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **{"auto_id": False, **options})  # a page may hold one form many times

    @classmethod
    def validated(cls, request: HttpRequest, **options: Any) -> Self:
        """The form that the request sent. If it is refused, here or later, what was typed is shown again."""
        if request.method == "POST":
            form = cls(request.POST, request.FILES, **options)
            request.sent_form = form  # type: ignore[attr-defined]
        else:
            form = cls(request.GET, **options)
        if not form.is_valid():
            raise BadValue("bad_form", form.errors_in_words(), fields=list(form.errors))
        return form

    def offer(self, name: str, choices: Sequence[tuple[Any, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def full_clean(self) -> None:
        for field in self.fields.values():
            field.error_messages = field.error_messages | _what_is_allowed(field)
        super().full_clean()

    def errors_in_words(self) -> str:
        sentences = [str(message) for message in self.non_field_errors()]
        for field in self:
            sentences += [f"{field.label}: {message}" for message in field.errors]
        return " ".join(sentences)

    def with_labels(self, detail: str) -> str:
        """A refusal that names the API's `fields`, reworded to name this form's."""

        def label(found: re.Match[str]) -> str:
            return f"“{self[found[1]].label}”" if found[1] in self.fields else found[1]

        return re.sub(r"`(\w+)`", label, detail)


def _what_is_allowed(field: forms.Field) -> dict[str, Any]:
    if isinstance(field, VersionField):
        return dict.fromkeys(("invalid", "min_value", "max_value"), "Reload the page, and try again.")
    if type(field) is forms.IntegerField and field.min_value is not None and field.max_value is not None:
        allowed = f"Type a whole number from {field.min_value:,} to {field.max_value:,}."
        return dict.fromkeys(("required", "invalid", "min_value", "max_value"), allowed)
    if isinstance(field, forms.ChoiceField):
        choices: Any = field.choices
        labels = [str(label) for value, label in choices if value != ""]
        allowed = "Choose one of those on offer. Reload the page if they have changed."
        if 0 < len(labels) <= _MOST_CHOICES_LISTED and not field.widget.is_hidden:
            allowed = f"Choose one of: {'; '.join(labels)}."
        return {"required": allowed, "invalid_choice": allowed.replace("%", "%%")}
    if isinstance(field, forms.CharField):
        return {"required": "Fill this in.", "max_length": "Type at most %(limit_value)d characters."}
    return {}


class NameField(forms.CharField):
    """A name or a word, which no phone may correct."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": LONGEST_NAME, **options})

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        uncorrected = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}
        return super().widget_attrs(widget) | uncorrected | widget.attrs


def player_named(club: int, typed: str, part_will_do: bool = False) -> str:
    """For a form's `clean_FIELD`: the id of the player whose name was typed, or whose id a button sent.

    With `part_will_do`, so does any search that finds just one player.
    """
    if is_listed(club, typed):
        return typed
    near = player_names_in_order(club, typed.partition("(")[0].strip())
    exact = [player for player, name in near.items() if name == typed]
    same = exact or [player for player, name in near.items() if name_key(name) == name_key(typed)]
    if len(same) == 1:
        return same[0]
    if part_will_do and len(near) == 1:
        return next(iter(near))
    if not near:
        raise forms.ValidationError("The club has no player of that name.")
    names = "; ".join(list(near.values())[:_MOST_NAMES_SUGGESTED])
    raise forms.ValidationError("Type the name in full, as one of: %(names)s.", params={"names": names})


class EncodingField(forms.ChoiceField):
    def __init__(self) -> None:
        super().__init__(label="Encoding", choices=[("", "Work it out"), *ENCODINGS.items()], required=False)


class VersionField(forms.IntegerField):
    """What the page showed, from `{% form_guard expected_version=… %}`. It cleans to a list."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False, min_value=0, max_value=2**31, label="The page's version")

    def clean(self, value: Any) -> tuple[int] | None:
        version = super().clean(value)
        return None if version is None else (version,)


def fingerprint(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:20]


class StepForm(Form):
    """For a step that depends on all that the page showed, so that a stale one changes nothing."""

    expected_version = VersionField()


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
