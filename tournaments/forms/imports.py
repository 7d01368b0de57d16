"""A roster as it is sent, by the page or to the route."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from tournaments.rules.state import Tournament
from uploads.rosters import WHOLE_LINE, Roster, read_roster
from web.forms import EncodingField, Form, fingerprint
from web.parsing import Upload

NO_COLUMN = "none"
_COLUMN_FIELDS = ("name_column", "group_column", "member_column", "division_column")
_SOURCES = [("file", "The file"), ("pasted", "The pasted names")]


def _read(data: bytes, asked: Mapping[str, str]) -> Roster:
    def column(field: str) -> str | None:
        if asked[field] == NO_COLUMN and field != "name_column":
            return ""
        return asked[field] or None

    columns = {field: column(field) for field in _COLUMN_FIELDS}
    return read_roster(data, encoding=asked["encoding"] or None, **columns)


class RosterUpload(Upload):
    """CSV, XLSX, XLS, ODS, a tsh division or a name on each line. A column is named by its heading or its number.

    A `name_column` of `whole line` takes each line as one name, and `none` says that there is no column of groups,
    member numbers or divisions. `division` is for the rows that name none. The `encoding` is detected unless given.
    """

    text_fields = (*_COLUMN_FIELDS, "division", "encoding")

    def __init__(self, data: bytes, fields: dict[str, str]) -> None:
        super().__init__(data, fields)
        self.roster = _read(data, fields)


def _column_field(label: str) -> forms.CharField:
    """Its choices come from the file, so the reader checks it."""
    return forms.CharField(label=label, max_length=200, required=False, widget=forms.Select)


class RosterForm(Form):
    """`previewed` is the digest of what the last preview showed. `source` is asked only if both are given."""

    file = forms.FileField(label="File", help_text="CSV, a workbook, a tsh division or text", required=False)
    pasted = forms.CharField(label="Or paste names", required=False, strip=False, widget=forms.Textarea({"rows": 3}))
    source = forms.ChoiceField(label="Import", choices=_SOURCES, required=False, widget=forms.RadioSelect)
    division = forms.ChoiceField(label="Division", help_text="For those whom the file gives none", required=False)
    name_column = _column_field("Names are in")
    group_column = _column_field("Groups are in")
    member_column = _column_field("Member numbers are in")
    division_column = _column_field("Divisions are in")
    encoding = EncodingField()
    previewed = forms.CharField(required=False)

    def __init__(self, *arguments: Any, state: Tournament, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.offer("division", [("", "None chosen"), *((name, name) for name in state.settings.divisions)])

    def clean(self) -> None:
        if not self.errors and not self._given():
            raise forms.ValidationError("Choose a file, or paste some names.")

    def _given(self) -> list[str]:
        has = {"file": self.cleaned_data.get("file"), "pasted": self.cleaned_data.get("pasted", "").strip()}
        return [source for source, content in has.items() if content]

    @property
    def has_both(self) -> bool:
        return self.is_bound and len(self._given()) > 1

    def roster(self) -> Roster | None:
        """None until the director says which of the two to import."""
        asked = self.cleaned_data
        source = asked["source"] if self.has_both else self._given()[0]
        if source == "pasted":
            return _read(asked["pasted"].encode(), asked | {"encoding": "utf-8"})
        return _read(asked["file"].read(), asked) if source else None

    def offer_columns(self, columns: Sequence[str]) -> None:
        """Each list's id follows its choices, so that the page does not keep an earlier file's."""
        for name in _COLUMN_FIELDS:
            other = (WHOLE_LINE, "The whole line") if name == "name_column" else (NO_COLUMN, "No column")
            widget = self.fields[name].widget
            widget.choices = [("", "Work it out"), other, *((column, column) for column in columns)]
            widget.attrs["id"] = f"{name}-{fingerprint(columns)}"

    def same_as(self) -> dict[int, str]:
        """The near matches that the director took, by line. The preview has a list for each, named for its line."""
        lines = {name: re.fullmatch(r"same_as_([0-9]{1,7})", name) for name in self.data}
        return {int(line[1]): self.data[name] for name, line in lines.items() if line and self.data[name]}
