from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import date_format

from clubs.restoring import Access
from clubs.roles import ROLES, Role
from clubs.webhooks.targets import read_url
from kerflip_api.storage.kept import Kept, backups_folder
from web.forms import Form
from web.limits import LARGEST_BACKUP, LARGEST_UPLOAD

_KINDS = {
    "automatic": "automatic",
    "before-upgrade": "from before an upgrade",
    "before-restore": "from before a restore",
    "kerflip": "in the second folder",
}
_REMOVED = "removed"


class RestoreForm(Form):
    file = forms.FileField(
        label="Backup",
        help_text=f"A .zip of up to {LARGEST_BACKUP // 2**30} GB. For a larger one, use the restore command.",
        widget=forms.FileInput({"accept": ".zip"}),
        error_messages={"required": "Choose the file."},
    )


def _described(kept: Kept) -> str:
    at = date_format(timezone.localtime(kept.manifest.taken_at), "j M Y, H:i:s")
    return f"{at}, {_KINDS.get(kept.kind, kept.path.name)}{'' if kept.is_this_clubs else ' (another club)'}"


class RestoreOverForm(Form):
    last_restore = forms.CharField(required=False, widget=forms.HiddenInput)
    kept = forms.ChoiceField(label="A backup that this computer has kept", required=False)
    file = forms.FileField(label="Or a file", required=False, widget=forms.FileInput({"accept": ".zip"}))

    def __init__(self, *arguments: Any, backups: list[Kept], **options: Any) -> None:
        super().__init__(*arguments, **options)
        choices = [(str(kept.path), _described(kept)) for kept in backups]
        self.offer("kept", [("", "Choose one" if backups else "None yet"), *choices])
        limit = f"A .zip of up to {LARGEST_UPLOAD // 2**20} MB."
        self.fields["file"].help_text = f"{limit} Copy a larger one into {backups_folder()}, and it is listed above."

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["kept"]) == bool(self.cleaned_data["file"]):
            raise forms.ValidationError("Choose either a kept backup or a file.")


class ConfirmForm(Form):
    """Each field is named by the id of a person, a token or a webhook."""

    def __init__(self, *arguments: Any, access: Access, **options: Any) -> None:
        super().__init__(*arguments, **options)
        roles = [*((role, role.title()) for role in reversed(ROLES)), (_REMOVED, "No longer has access")]
        for person in access.people:
            self.fields[person.pk] = forms.ChoiceField(label=person.name, choices=roles, initial=person.role)
        for token in access.tokens:
            made = date_format(timezone.localtime(token.created_at), "j M Y")
            label = f" “{token.label}”" if token.label else ""
            self._add_tick(token.pk, f"Keep the API token{label} of {token.person.name}, made on {made}")
        for webhook in access.webhooks:
            self._add_tick(webhook.pk, f"Keep the webhook to {read_url(webhook.url).host}")

    def _add_tick(self, name: str, label: str) -> None:
        self.fields[name] = forms.BooleanField(label=label, required=False, initial=True)

    def roles(self) -> dict[str, Role]:
        return {person: role for person, role in self.cleaned_data.items() if role in ROLES}

    def ended(self) -> set[str]:
        return {name for name, answer in self.cleaned_data.items() if answer in (_REMOVED, False)}
