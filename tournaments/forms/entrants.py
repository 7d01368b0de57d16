"""Entering a player, and putting an entry right."""

from typing import Any

from django import forms
from msgspec import UNSET

from clubs.players.identity import Named
from tournaments.rules.discipline import MOST_POINTS
from tournaments.rules.entries import details_of
from tournaments.rules.seating import MOST_TABLES
from tournaments.rules.state import Tournament
from tournaments.selectors.naming import Names
from tournaments.services.details import EntrantEdit
from web.forms import FactsForm, Form, NameField
from web.reasons import RemarkField, StandardReasonField


class _EntryFields(Form):
    name = NameField(label="Name")
    group = NameField(label="Group", help_text="Optional. A family or a school is seated apart.", required=False)
    division = forms.ChoiceField(label="Division")

    def offer_divisions(self, divisions: tuple[str, ...]) -> None:
        if divisions:
            self.offer("division", [(name, name) for name in divisions])
        else:
            del self.fields["division"]


class NewEntrantForm(_EntryFields):
    """Someone who is typed in is at the door, unless the director says that they are `still_to_come`."""

    still_to_come = forms.BooleanField(label="Still to come", required=False, widget=forms.HiddenInput)
    same_as = forms.CharField(label="The club's player", max_length=36, required=False, widget=forms.HiddenInput)

    def __init__(self, *arguments: Any, state: Tournament, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.offer_divisions(state.settings.divisions)
        self.fields["name"].widget.attrs["list"] = "club-players"

    def named(self) -> Named:
        return Named(self.cleaned_data["name"], self.cleaned_data["group"], id=self.cleaned_data["same_as"] or None)


class AttendanceForm(Form):
    """Each step names the state that it leads to, so a stale one cannot turn into its opposite."""

    entrant = forms.CharField(label="Entrant", max_length=36, widget=forms.HiddenInput)
    do = forms.ChoiceField(
        label="Step",
        choices=[(step, step) for step in ("check-in", "check-out", "withdraw", "return")],
        widget=forms.HiddenInput,
    )


class EditEntrantForm(_EntryFields, FactsForm):
    fixed_table = forms.IntegerField(
        label="Fixed table",
        help_text="Optional. For a player who cannot move about.",
        min_value=1,
        max_value=MOST_TABLES,
        required=False,
    )
    apart = forms.MultipleChoiceField(label="Kept apart from", required=False, widget=forms.CheckboxSelectMultiple)
    also_apart = forms.ChoiceField(label="Keep apart from", required=False)
    absent_rounds = forms.TypedMultipleChoiceField(
        label="Rounds that they will miss, for no points",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *arguments: Any, state: Tournament, names: Names, entrant: str, **options: Any) -> None:
        shown = names.entrants[entrant]
        details = details_of(state, entrant)
        initial = {
            "name": shown.name,
            "group": shown.group,
            "division": details.division,
            "fixed_table": details.fixed_table,
            "apart": details.apart,
            "absent_rounds": state.absences_to_come(entrant),
        }
        super().__init__(*arguments, facts=initial, initial=initial, **options)
        self._entrant = entrant
        self.offer_divisions(() if state.was_seated(entrant) else state.settings.divisions)
        self.offer("apart", [(each.id, each.display_name) for each in names.alphabetical(details.apart)])
        if not details.apart:
            del self.fields["apart"]
        others = names.alphabetical(set(state.active_in(details.division)) - {entrant, *details.apart})
        self.offer("also_apart", [("", "Nobody else"), *((each.id, each.display_name) for each in others)])
        to_come = () if state.knockout_rounds else range(len(state.released) + 1, state.settings.rounds + 1)
        self.offer("absent_rounds", [(str(number), f"Round {number}") for number in to_come])
        if not to_come:
            del self.fields["absent_rounds"]

    def edit(self) -> EntrantEdit:
        typed = self.cleaned_data
        apart = [*typed.get("apart", []), typed["also_apart"]]
        return EntrantEdit(
            entrant=self._entrant,
            name=typed["name"],
            group=typed["group"],
            division=typed.get("division", UNSET),
            fixed_table=typed["fixed_table"],
            apart=tuple(filter(None, apart)),
            absent_rounds=tuple(typed.get("absent_rounds", ())),
        )


class AdjustmentForm(Form):
    kind = forms.TypedChoiceField(label="Kind", choices=[(-1, "Penalty"), (1, "Grant")], coerce=int)
    points = forms.IntegerField(label="Tournament points", min_value=1, max_value=MOST_POINTS)
    reason = StandardReasonField(["Late to the table", "Misconduct", "Our mistake cost them points"])
    remark = RemarkField()

    def change(self) -> int:
        return int(self.cleaned_data["kind"] * self.cleaned_data["points"])
