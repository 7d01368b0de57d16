"""The club's webhooks, and their delivery logs."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from clubs.models import Person, Webhook
from clubs.webhooks import services
from clubs.webhooks.sending import secret_of
from office.api.webhooks import NewWebhook, Resend, find_webhook
from office.pages.staff import club_page
from web.pages import read_form, redirect_once, staff_page


@staff_page("director", "GET", "POST")
def webhooks_page(request: HttpRequest, person: Person) -> HttpResponse:
    def add() -> str:
        services.add_webhook(person.club_id, person.actor, read_form(request, NewWebhook).url)
        return "/club/webhooks"

    if request.method == "POST":
        return redirect_once(request, person, add)
    webhooks = Webhook.objects.filter(club=person.club_id).order_by("url")
    return club_page(
        request,
        "webhooks",
        webhooks=[(each, secret_of(each), each.deliveries.order_by("-pk")[:20]) for each in webhooks],
    )


@staff_page("director", "POST")
def remove(request: HttpRequest, person: Person, webhook: str) -> HttpResponse:
    services.remove_webhook(find_webhook(person.club_id, webhook), person.actor)
    return redirect("/club/webhooks")


@staff_page("director", "POST")
def send_again(request: HttpRequest, person: Person, webhook: str) -> HttpResponse:
    services.send_again(find_webhook(person.club_id, webhook), read_form(request, Resend).cursor)
    messages.success(request, "It is being sent again.")
    return redirect("/club/webhooks")
