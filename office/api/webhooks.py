"""The webhook routes."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from clubs.callers import Caller
from clubs.models import Webhook
from clubs.webhooks import services
from clubs.webhooks.sending import secret_of
from eventlog.facts import stamp
from web.api.endpoints import ApiView, Nothing, Page, endpoint, found


class NewWebhook(Struct, forbid_unknown_fields=True):
    url: Annotated[str, Meta(max_length=500)]


class WebhookInfo(Struct):
    """`cursor` is the last event of the feed that the receiver took. `failures` counts tries at the next one."""

    id: str
    url: str
    cursor: int
    failures: int


class AddedWebhook(WebhookInfo):
    secret: str


class DeliveryInfo(Struct):
    cursor: int
    type: str
    at: str
    taken: bool
    outcome: str


class Resend(Struct, forbid_unknown_fields=True):
    cursor: Annotated[int, Meta(ge=1, le=2**53)]


def _info(webhook: Webhook) -> WebhookInfo:
    return WebhookInfo(webhook.pk, webhook.url, webhook.cursor, webhook.failures)


def _add_secret(view: ApiView, caller: Caller, answer: dict[str, Any]) -> None:
    answer["secret"] = secret_of(Webhook(pk=answer["id"]))


def find_webhook(club: int, webhook: str) -> Webhook:
    return found(Webhook.objects.filter(club=club, pk=webhook))


class WebhooksView(ApiView):
    @endpoint("director")
    def get(self, caller: Caller) -> Page[WebhookInfo]:
        """List the club's webhooks."""
        return Page([_info(each) for each in Webhook.objects.filter(club=caller.club).order_by("url")])

    @endpoint("director", status=201, finish=_add_secret, answer=AddedWebhook)
    def post(self, caller: Caller, body: NewWebhook) -> WebhookInfo:
        """Add a webhook. It is sent every event of the club from now on, in order."""
        return _info(services.add_webhook(caller.club, caller.actor, body.url))


class RemovalsView(ApiView):
    @endpoint("director", status=201)
    def post(self, caller: Caller, body: Nothing, webhook: str) -> WebhookInfo:
        """Remove a webhook."""
        services.remove_webhook(removed := find_webhook(caller.club, webhook), caller.actor)
        return _info(removed)


class DeliveriesView(ApiView):
    @endpoint("director")
    def get(self, caller: Caller, webhook: str) -> Page[DeliveryInfo]:
        """List a webhook's latest attempts, newest first."""
        log = find_webhook(caller.club, webhook).deliveries.order_by("-pk")
        return Page([DeliveryInfo(each.position, each.type, stamp(each.at), each.taken, each.outcome) for each in log])

    @endpoint("director", status=201)
    def post(self, caller: Caller, body: Resend, webhook: str) -> WebhookInfo:
        """Send an event again."""
        services.send_again(asked := find_webhook(caller.club, webhook), body.cursor)
        return _info(asked)
