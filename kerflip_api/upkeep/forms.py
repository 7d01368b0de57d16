from django import forms

from web.forms import Form
from web.limits import LARGEST_BACKUP


class RestoreForm(Form):
    file = forms.FileField(
        label="Backup",
        help_text=f"A .zip of up to {LARGEST_BACKUP // 2**30} GB. For a larger one, use the restore command.",
        widget=forms.FileInput({"accept": ".zip"}),
        error_messages={"required": "Choose the file."},
    )
