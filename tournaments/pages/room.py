"""Speaking to the whole room from a round's page: the clock, a pause and a message."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tournaments import permissions
from tournaments.forms.room import ClockForm, ExtensionForm, MessageForm, PauseForm, ThisRoundForm
from tournaments.pages.frame import load, sender_of
from tournaments.rules.progress import Games
from tournaments.rules.state import Tournament
from tournaments.services import room
from web.forms import StepForm
from web.pages import StaffRequest, require


def room_context(state: Tournament, games: Games) -> dict[str, Any]:
    """`games` are those of the current round."""
    this_round = {"round": len(state.released)}
    return {
        "in_play": state.current if any(game.running for game in games.values()) else None,
        "clock_form": ClockForm(initial=this_round | {"minutes": state.settings.round_minutes}),
        "extension_form": ExtensionForm(stage=state.current, initial=this_round),
        "time_form": ThisRoundForm(initial=this_round),
        "pause_form": PauseForm(),
        "message_form": MessageForm(),
    }


@require_POST
@require(permissions.RUN_THE_ROOM)
def start_clock(request: StaffRequest, tournament: str) -> HttpResponse:
    asked = ClockForm.validated(request).cleaned_data
    room.start_clock(sender_of(request, tournament, expected_round=asked["round"]), asked["minutes"])
    return redirect("tournaments:rounds", tournament)


@require_POST
@require(permissions.RUN_THE_ROOM)
def extend_clock(request: StaffRequest, tournament: str) -> HttpResponse:
    asked = ExtensionForm.validated(request, stage=load(request, tournament).state.current).cleaned_data
    room.extend_clock(
        sender_of(request, tournament, expected_round=asked["round"]), asked["table"], asked["minutes"], ""
    )
    return redirect("tournaments:rounds", tournament)


@require_POST
@require(permissions.RUN_THE_ROOM)
def call_time(request: StaffRequest, tournament: str) -> HttpResponse:
    asked = ThisRoundForm.validated(request).cleaned_data
    room.call_time(sender_of(request, tournament, expected_round=asked["round"]))
    return redirect("tournaments:rounds", tournament)


@require_POST
@require(permissions.RUN_THE_ROOM)
def pause(request: StaffRequest, tournament: str) -> HttpResponse:
    reason = PauseForm.validated(request).cleaned_data["reason"]
    room.pause(sender_of(request, tournament), reason)
    return redirect("tournaments:rounds", tournament)


@require_POST
@require(permissions.RUN_THE_ROOM)
def resume(request: StaffRequest, tournament: str) -> HttpResponse:
    room.resume(sender_of(request, tournament, StepForm.validated(request).cleaned_data["expected_version"]))
    return redirect("tournaments:rounds", tournament)


@require_POST
@require(permissions.RUN_THE_ROOM)
def post_message(request: StaffRequest, tournament: str) -> HttpResponse:
    room.post_message(sender_of(request, tournament), MessageForm.validated(request).cleaned_data["text"])
    return redirect("tournaments:rounds", tournament)


@require_POST
@require(permissions.RUN_THE_ROOM)
def take_down_message(request: StaffRequest, tournament: str) -> HttpResponse:
    room.post_message(sender_of(request, tournament, StepForm.validated(request).cleaned_data["expected_version"]), "")
    return redirect("tournaments:rounds", tournament)
