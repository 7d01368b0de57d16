"""The club's players."""

from typing import Any

from django import forms

from clubs.models import LONGEST_MEMBER_NUMBER, Player
from clubs.players.selectors import Merges
from web.forms import FactsForm, Form, NameField, player_named


class PlayerForm(Form):
    name = NameField(label="Name")
    group = NameField(label="Group", help_text="A school, a club or a family", required=False)
    member_number = NameField(
        label="Member number",
        help_text="It tells namesakes apart in an import",
        max_length=LONGEST_MEMBER_NUMBER,
        required=False,
    )

    def details(self) -> dict[str, str]:
        """Only what was sent."""
        return {name: self.cleaned_data[name] for name in ("name", "group", "member_number") if name in self.data}


class NewPlayerForm(PlayerForm):
    namesake = forms.BooleanField(label="A namesake of someone listed", required=False)


class ShownPlayerForm(FactsForm):
    """Stale once the player has been changed or merged, since the step could then reach someone else."""

    stale_message = "This player has been changed or merged since the page was opened. Reload it, and look again."

    def __init__(self, *arguments: Any, player: Player, **options: Any) -> None:
        initial = {"name": player.name, "group": player.group, "member_number": player.member_number}
        ids = sorted(Merges(player.club_id).ids_of(player.pk))
        super().__init__(*arguments, facts=(initial, ids), initial=initial, **options)


class EditPlayerForm(PlayerForm, ShownPlayerForm):
    pass


class OtherPlayerForm(Form):
    """`other` cleans to an id."""

    other = NameField(label="The other player", help_text="Their name in full", max_length=200)

    def __init__(self, *arguments: Any, besides: Player, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._besides = besides

    def clean_other(self) -> str:
        other = player_named(self._besides.club_id, self.cleaned_data["other"])
        if other == self._besides.pk:
            raise forms.ValidationError("That is this player. Type the other one's name.")
        return other
