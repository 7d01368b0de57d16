"""Finding a typed text, and naming one."""

from django import forms

from clubs.typed_texts import text_at
from eventlog.texts import Place
from web.forms import Form


class TextSearchForm(Form):
    search = forms.CharField(label="Find a text", max_length=100, required=False)


class TextPlaceForm(Form):
    stream = forms.CharField(max_length=36)
    seq = forms.IntegerField(min_value=1, max_value=2**31 - 1)
    field = forms.CharField(max_length=50)

    def text(self, club: int) -> str:
        return text_at(club, Place(**self.cleaned_data))
